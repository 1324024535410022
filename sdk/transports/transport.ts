import type { WireRequest } from '../../src/wire/contract.ts';

/** The most that a list of audits, or one report, may hold. */
export const MAX_DOCUMENT_BYTES: number = 64 * 1024 * 1024;

/** Where a transport connects, and with what. */
export interface Target {
  /** With no slash at its end. */
  url: string;
  scheme: string;
  /** An IPv6 address has no brackets. */
  host: string;
  port: number;
  isSecure: boolean;
  token?: string;
  ca?: string;
}

/** A piece of a reply as it arrived: nothing in it has been checked. */
export interface Piece<Bytes> {
  /** Shares its memory with no other piece. */
  data: Bytes;
  model: unknown;
}

/** One reply; a stream of up to 1 MiB that is read without pause, and so may share a few sockets; or any stream. */
export type ReadMethod = 'bytes' | 'brief-stream' | 'stream';

export type Query = { subject: 'models' | 'health' | 'audits' } | { subject: 'audit'; id: string };

/** Moves requests and replies, throws only NeurandError, and gives up when `signal` aborts. */
export interface Transport<Bytes extends Uint8Array> {
  read(method: ReadMethod, request: WireRequest, signal: AbortSignal): AsyncIterable<Piece<Bytes>>;
  /** Yields one reply, shaped as the HTTP route's JSON. */
  ask(query: Query, signal: AbortSignal): AsyncIterable<unknown>;
  /** Yields `{ progress }` and `{ audit }`. */
  selfTest(model: string | undefined, signal: AbortSignal): AsyncIterable<unknown>;
  /** For a transport that queues calls: the time before which this call's wait was not the server's silence. */
  queuedUntil?(signal: AbortSignal): number;
  /** Whether new calls need a new transport. */
  isSpent(): boolean;
  /** Drops every socket, in whatever state. */
  close(): void;
}
