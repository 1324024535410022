import { createClient } from 'neurand-sdk';

const bytes: Uint8Array = await createClient({ url: location.origin }).randomBytes(8);
// @ts-expect-error: a browser's bytes are no Buffer.
bytes.readUInt32BE(0);
