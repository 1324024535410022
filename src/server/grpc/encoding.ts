// Encodes a stream's replies around their bytes, since copies and fresh memory cost more than the bytes do.
import protobuf from 'protobufjs';
import { MAX_REPLY_BYTES } from '../../wire/contract.ts';
import { schema } from '../../wire/generated/schema.ts';
import type { Chunk } from '../service.ts';

const LENGTH_DELIMITED = 2;
/** Room for the model's name and hash, and for the tag and length of the data. */
const HEADROOM = 256;

const replyType: protobuf.Type = protobuf.Root.fromJSON(schema).lookupType('neurand.v1.BytesReply');
const dataTag: number = (replyType.fields.data.id << 3) | LENGTH_DELIMITED;
const scratch: Buffer = Buffer.alloc(HEADROOM + MAX_REPLY_BYTES);

/** The next call overwrites the result, which grpc-js copies at once. */
export function encodeChunk({ model, byteCount, fill }: Chunk): Buffer {
  const head = replyType.encode({ model }).uint32(dataTag).uint32(byteCount).finish();
  scratch.set(head, HEADROOM - head.length);
  fill(scratch.subarray(HEADROOM, HEADROOM + byteCount));
  return scratch.subarray(HEADROOM - head.length, HEADROOM + byteCount);
}
