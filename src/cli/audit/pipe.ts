// Standard input at speed. `process.stdin` takes fresh memory and a turn of its stream for every 64 KiB of a pipe,
// which costs more than most of an audit's tests.
import { fstatSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { Readable } from 'node:stream';

const CHUNK_BYTES: number = 2 ** 20;
/** A slow pipe's bytes are handed on after this long, though they fill no chunk. */
const LONGEST_WAIT_MS = 50;

class PipeReader extends Readable {
  readonly #socket: Socket;
  readonly #timer: NodeJS.Timeout = setInterval(() => this.#handOn(), LONGEST_WAIT_MS).unref();
  /** The part of the current chunk that has not been handed on. */
  #room: Buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  #filled: number = 0;

  constructor() {
    super({ highWaterMark: CHUNK_BYTES });
    const onread = {
      buffer: (): Buffer => this.#room.subarray(this.#filled),
      callback: (count: number): boolean => this.#take(count),
    };
    this.#socket = new Socket({ fd: 0, writable: false, onread } as SocketConstructorOpts)
      .on('error', (error) => this.destroy(error))
      .on('end', () => {
        this.#handOn();
        this.push(null);
      });
  }

  override _read(): void {
    this.#socket.resume();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearInterval(this.#timer);
    this.#socket.destroy();
    done(error);
  }

  /** False pauses the socket. */
  #take(count: number): boolean {
    this.#filled += count;
    if (this.#filled < this.#room.length) return true;
    const wantsMore = this.#handOn();
    this.#room = Buffer.allocUnsafe(CHUNK_BYTES);
    return wantsMore;
  }

  #handOn(): boolean {
    if (this.#filled === 0) return true;
    const bytes = this.#room.subarray(0, this.#filled);
    this.#room = this.#room.subarray(this.#filled);
    this.#filled = 0;
    return this.push(bytes);
  }
}

export function standardInput(): Readable {
  const stats = fstatSync(0);
  return stats.isFIFO() || stats.isSocket() ? new PipeReader() : process.stdin;
}
