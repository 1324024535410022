import { fromBase64 } from '../core/encodings.ts';
import { EMBEDDED_KERNELS } from './generated/kernels.ts';

/** As `loadKernel`, but it reads no file, so it works in a bundle and in a browser. scripts/embed.js chooses the kernels. */
export function loadEmbeddedKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  const module = new WebAssembly.Module(fromBase64(EMBEDDED_KERNELS[name]));
  return new WebAssembly.Instance(module).exports as Exports & { memory: WebAssembly.Memory };
}
