// Tells neurand's replies from anything else's.
import { NeurandError } from '../core/error.ts';
import type { ModelInfo } from './contract.ts';

export function badReply(reason: string): NeurandError {
  return new NeurandError('BAD_REPLY', `the reply ${reason}`);
}

export function isModelInfo(value: unknown): value is ModelInfo {
  const { name, weightsSha256 } = (value ?? {}) as ModelInfo;
  return typeof name === 'string' && name !== '' && /^[\da-f]{64}$/.test(weightsSha256);
}

/** Undefined for anything but JSON. The parser's own error would quote the text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Retry-After is whole seconds, or from a proxy perhaps a date (RFC 9110, 10.2.3). */
export function parseRetryAfter(text: string = ''): number | undefined {
  if (/^\d+$/.test(text)) return 1000 * Number(text);
  const waitMs = Date.parse(text) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}
