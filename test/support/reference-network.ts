import { createHash } from 'node:crypto';

/** The coupling network as docs/models.md states it, one block at a time. */
function referenceBlock(weights, biases, counter) {
  const int16 = (value) => (value << 16) >> 16;
  const units = [0, 1, 2, 3];
  const halves = [units.map((unit) => Number(BigInt.asIntN(16, counter >> BigInt(16 * unit)))), [0, 0, 0, 0]];
  for (let layer = 0; layer < weights.length / 16; layer++) {
    const [a, b] = layer % 2 === 0 ? halves : halves.toReversed();
    const u = units.map((row) =>
      int16(a.reduce((sum, x, column) => sum + x * weights[16 * layer + 4 * row + column], biases[4 * layer + row])),
    );
    for (const i of units) {
      const gated = Math.min(32767, Math.floor((u[i] * u[(i + 1) % 4] + 2 ** 14) / 2 ** 15));
      b[i] = int16(b[i] + u[(i + 2) % 4] + gated);
    }
  }
  return Buffer.from(Int16Array.from(halves.flat()).buffer);
}

export function referenceBytes({ weights, biases }, offset, count) {
  const skipped = Number(offset % 16n);
  const blocks = Array.from({ length: Math.ceil((skipped + count) / 16) }, (_, index) =>
    referenceBlock(weights, biases, offset / 16n + BigInt(index)),
  );
  return Buffer.concat(blocks).subarray(skipped, skipped + count);
}

/** From a seed and the labels of a spawn path, with keys as docs/models.md derives them. */
export function referenceStream(weights, seed, path, offset, count) {
  const derive = (...parts) =>
    parts
      .reduce((hash, part) => hash.update(Uint32Array.of(Buffer.byteLength(part))).update(part), createHash('sha512'))
      .digest();
  const key = path.reduce((parent, label) => derive('neurand/spawn', parent, label), derive('neurand/seed', seed));
  return referenceBytes({ weights, biases: new Int16Array(Uint8Array.from(key).buffer) }, offset, count);
}
