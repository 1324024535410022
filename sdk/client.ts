import { checkUnchanged } from '../src/core/arguments.ts';
import { toBytesView } from '../src/core/buffers.ts';
import { Connection } from './connection.ts';
import type { Platform } from './platform.ts';
import { type BytesOptions, RemoteBytes, type StreamOptions } from './remote-bytes.ts';
import { type RemoteDraws, remoteDraws } from './remote-draws.ts';
import { type RemoteEvidence, remoteEvidence } from './remote-evidence.ts';
import { type ClientOptions, toSettings } from './settings.ts';

/** Unseeded results are safe for secrets. Seeded ones equal the embedded generator's, and are not. */
export interface ClientOf<Bytes extends Uint8Array> extends RemoteDraws, RemoteEvidence {
  randomBytes: (count: number, options?: BytesOptions) => Promise<Bytes>;
  /** Overwrites every byte of `target` at once, and returns it. It is untouched if the call fails. */
  fill: <View extends ArrayBufferView>(target: View, options?: BytesOptions) => Promise<View>;
  /** Chunks of any size. Leaving the loop cancels the call. */
  stream: (options?: StreamOptions) => AsyncGenerator<Bytes>;
  /** Cancels running calls and wipes prefetched bytes. An idle client lets the process exit without this. */
  close: () => void;
}

export function createClientOn<Bytes extends Uint8Array>(
  platform: Platform<Bytes>,
  clientOptions: ClientOptions,
): ClientOf<Bytes> {
  const settings = toSettings(clientOptions, Object.keys(platform.transports));
  const connection = new Connection(settings, platform);
  const remote = new RemoteBytes(connection, settings.weightsSha256);

  async function randomBytes(count: number, options: BytesOptions = {}): Promise<Bytes> {
    const bytes = platform.allocate(count);
    await remote.fill(bytes, options);
    return bytes;
  }

  return {
    ...remoteDraws(randomBytes),
    ...remoteEvidence(connection),
    randomBytes,
    async fill<View extends ArrayBufferView>(target: View, options: BytesOptions = {}): Promise<View> {
      // Its caller may read, change or detach `target` in the meantime, so it is written once, when all bytes are here.
      const bytes = new Uint8Array(toBytesView(target).length);
      try {
        await remote.fill(bytes, options);
        const view = toBytesView(target);
        checkUnchanged('target', view.length, bytes.length);
        view.set(bytes);
        return target;
      } finally {
        bytes.fill(0);
      }
    },
    stream: (options: StreamOptions = {}): AsyncGenerator<Bytes> => remote.stream(options),
    close(): void {
      connection.close();
      remote.discard();
    },
  };
}
