export type ErrorCode =
  /** An argument, option or request field is malformed or out of range. */
  | 'INVALID_ARGUMENT'
  /** A capture is damaged or ambiguous. */
  | 'INVALID_INPUT'
  /** A model folder or checkpoint has a wrong hash, shape or format version. */
  | 'INVALID_MODEL'
  | 'NOT_FOUND'
  | 'CANCELLED'
  | 'DEADLINE_EXCEEDED'
  | 'UNAVAILABLE'
  /** The guard broke the model, and the server no longer serves it. */
  | 'QUARANTINED'
  /** The token is missing or unknown. */
  | 'UNAUTHENTICATED'
  /** The request came from another origin, or for another host. */
  | 'PERMISSION_DENIED'
  /** A quota or a cap was reached, or a self-test is already running. */
  | 'RESOURCE_EXHAUSTED'
  /** The server's certificate is expired, for another host, or from an unknown authority. */
  | 'UNTRUSTED_CERTIFICATE'
  /** The server has other weights than those pinned, or than those that a read began on. */
  | 'MODEL_MISMATCH'
  /** The reply was short, or did not come from a neurand server. */
  | 'BAD_REPLY'
  | 'INTERNAL';

const REMOTE_CODES: unknown[] = [
  ...(['INVALID_ARGUMENT', 'NOT_FOUND', 'DEADLINE_EXCEEDED', 'UNAVAILABLE', 'INTERNAL'] satisfies ErrorCode[]),
  ...(['QUARANTINED', 'UNAUTHENTICATED', 'PERMISSION_DENIED', 'RESOURCE_EXHAUSTED'] satisfies ErrorCode[]),
];

/** Whether a server may send this code. The names are gRPC's, but for QUARANTINED. */
export function isRemoteCode(code: unknown): code is ErrorCode {
  return REMOTE_CODES.includes(code);
}

/** The one error that neurand throws on purpose. Branch on `code`; the message is for people. */
export class NeurandError extends Error {
  override readonly name: string = 'NeurandError';
  readonly code: ErrorCode;
  /** How long the server asked its client to wait. */
  declare readonly retryAfterMs?: number;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & { retryAfterMs?: number }) {
    super(message, options);
    this.code = code;
    if (options?.retryAfterMs !== undefined) this.retryAfterMs = options.retryAfterMs;
  }
}

/** `expected` completes "NAME must be ...". Leave `received` out when it could be a seed. */
export function invalidArgument(name: string, expected: string, received?: unknown): NeurandError {
  const shown = typeof received === 'string' ? JSON.stringify(received.slice(0, 40)) : String(received);
  return new NeurandError(
    'INVALID_ARGUMENT',
    `${name} must be ${expected}${received === undefined ? '' : `, got ${shown}`}`,
  );
}
