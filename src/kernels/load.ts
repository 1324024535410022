import { readFileSync } from 'node:fs';
import { packagePath } from '../files/package-path.ts';

const compiled: Map<string, WebAssembly.Module> = new Map();

/** A fresh instance, with memory of its own, of the kernel built from `assembly/NAME.ts`. */
export function loadKernel<Exports>(name: string): Exports & { memory: WebAssembly.Memory } {
  const module =
    compiled.get(name) ?? new WebAssembly.Module(readFileSync(packagePath('dist/kernels', `${name}.wasm`)));
  compiled.set(name, module);
  return new WebAssembly.Instance(module).exports as Exports & { memory: WebAssembly.Memory };
}
