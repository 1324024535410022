import { type Client, createClient, NeurandError } from 'neurand-sdk';

const client: Client = createClient({ url: process.argv[2] as string });
const served: Buffer = await client.randomBytes(8, { seed: 42 });
// @ts-expect-error: if the types were missing, this would compile.
const refusal = await client.randomBytes('many').catch((error: unknown) => error);
client.close();
console.log(served.toString('hex'), refusal instanceof NeurandError);
