/** The ring network as docs/models.md states it, one block at a time. */
function runLayers(block, weights, biases, depth) {
  for (let layer = 0; layer < depth; layer++) {
    const row = 4 * (layer % (weights.length / 4));
    const products = block.map((unit, index) => Math.imul(unit, weights[row + index]));
    block = biases[layer % biases.length].map((bias, unit) =>
      [0, 1, 2, 3].reduce(
        (x, byte) => x ^ (((products[(unit + byte) % 4] >>> (24 - 8 * byte)) & 255) << (8 * byte)),
        bias,
      ),
    );
  }
  return block;
}

export function referenceRingBytes(weights, key, offset, count) {
  const quarters = [0, 16, 32, 48].map((at) => [...new Int32Array(Uint8Array.from(key.subarray(at, at + 16)).buffer)]);
  const skipped = Number(offset % 16n);
  const tiles = new Map();
  const blocks = Array.from({ length: Math.ceil((skipped + count) / 16) }, (_, index) => {
    const counter = offset / 16n + BigInt(index);
    const [tile, place] = [Number(counter / 1024n), Number(counter % 1024n)];
    const biasOf = (_, j) => runLayers([tile | 0, Math.floor(tile / 2 ** 32), j, 0], weights, quarters, 24);
    if (!tiles.has(tile)) tiles.set(tile, Array.from({ length: 8 }, biasOf));
    const biases = tiles.get(tile);
    const input = biases[7].map((unit) => (unit + place) | 0);
    return Buffer.from(Int32Array.from(runLayers(input, weights, biases, weights.length / 4)).buffer);
  });
  return Buffer.concat(blocks).subarray(skipped, skipped + count);
}
