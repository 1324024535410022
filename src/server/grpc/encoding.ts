// Encodes a stream's replies around their bytes, since copies and fresh memory cost more than the bytes do.
import protobuf from 'protobufjs';
import { reusedMemory } from '../../generator/chunks.ts';
import { schema } from '../../wire/generated/schema.ts';
import type { Chunk } from '../service.ts';

const LENGTH_DELIMITED = 2;
/** Room for the model's name and hash, and for the tag and length of the data. */
const HEADROOM = 256;

const replyType: protobuf.Type = protobuf.Root.fromJSON(schema).lookupType('neurand.v1.BytesReply');
const dataTag: number = (replyType.fields.data.id << 3) | LENGTH_DELIMITED;

/**
 * Makes the encoder of one stream. Its memory is its own, so no other client's bytes are ever there, whenever the
 * library reads it. Each result overwrites the one before.
 */
export function replyEncoder(): (chunk: Chunk) => Buffer {
  const memoryFor = reusedMemory();
  return ({ model, byteCount, fill }) => {
    const head = replyType.encode({ model }).uint32(dataTag).uint32(byteCount).finish();
    const memory = memoryFor(HEADROOM + byteCount);
    memory.set(head, HEADROOM - head.length);
    fill(memory.subarray(HEADROOM));
    return memory.subarray(HEADROOM - head.length);
  };
}
