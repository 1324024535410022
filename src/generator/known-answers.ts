// A few bytes of a model's stream, stored when it is trained, that show whether another machine runs it alike.
import { STREAM_BYTES } from '../core/arguments.ts';
import { NeurandError } from '../core/error.ts';
import { seedKey } from './keys.ts';
import type { Network } from './network.ts';

/** Bytes in hex, by their offset in the stream of the seed `known-answer`. */
export type KnownAnswers = Record<string, string>;

interface AnsweringModel {
  network: Network;
  manifest: { name: string; knownAnswers: KnownAnswers };
}

const SEED = 'known-answer';
const ANSWER_BYTES = 32;
/** The start, an unaligned read whose counter fills every unit, and the end. */
const OFFSETS: bigint[] = [0n, 0x0123_4567_89ab_cdefn, STREAM_BYTES - BigInt(ANSWER_BYTES)];

export function knownAnswersOf(network: Network): KnownAnswers {
  const keystream = network(seedKey(Buffer.from(SEED)));
  return Object.fromEntries(
    OFFSETS.map((offset) => {
      const bytes = Buffer.alloc(ANSWER_BYTES);
      keystream(offset, bytes);
      return [offset, bytes.toString('hex')];
    }),
  );
}

/** Throws INVALID_MODEL unless this machine makes the bytes that the model's folder records. */
export function checkKnownAnswers({ network, manifest }: AnsweringModel): void {
  for (const [offset, bytes] of Object.entries(knownAnswersOf(network))) {
    if (bytes !== manifest.knownAnswers[offset]) {
      throw new NeurandError('INVALID_MODEL', `model ${manifest.name} misses its known answer at offset ${offset}`);
    }
  }
}
