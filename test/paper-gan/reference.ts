// The paper's networks in plain loops, to hold the fast ones against.
const leaky = (round) => (value) => (value > 0 ? value : round(value * round(0.2)));
const exact = (value) => value;

/** Hands out dense layers from weights laid end to end. `round` is applied after each operation. */
function layersFrom(weights, round) {
  let next = 0;
  return (inputs, units) => {
    const start = next;
    next += (inputs + 1) * units;
    const term = (row, unit) => weights[start + row * units + unit];
    return (values) =>
      Array.from({ length: units }, (_, unit) =>
        [...values, 1].reduce((sum, value, row) => round(sum + round(value * term(row, unit))), 0),
      );
  };
}

/** The generator's outputs before `mod`. */
export function generatorSums(weights, inputs, round = exact) {
  const dense = layersFrom(weights, round);
  const hidden = [2, 30, 30, 30].reduce((values, width) => dense(width, 30)(values).map(leaky(round)), inputs);
  return dense(30, 8)(hidden);
}

/** A block's eight 16-bit integers. */
export function generatorBlock(weights, seed, counter) {
  return generatorSums(weights, [seed, counter], Math.fround).map((sum) => {
    const remainder = sum % 65535;
    return Math.round(remainder < 0 ? remainder + 65535 : remainder + 0);
  });
}

export function adversaryOutput(weights, values) {
  const dense = layersFrom(weights, exact);
  const pairs = (sequence, combine) => sequence.slice(1).map((later, at) => combine(sequence[at], later));
  let sequence = values.map((value) => [value]);
  for (const channels of [1, 4, 4, 4]) {
    const filter = dense(2 * channels, 4);
    sequence = pairs(sequence, (earlier, later) => filter([...earlier, ...later]).map(leaky(exact)));
  }
  const pooled = pairs(sequence, (earlier, later) => earlier.map((value, at) => Math.max(value, later[at]))).flat();
  const hidden = dense(pooled.length, 4)(pooled).map(leaky(exact));
  return dense(4, 1)(hidden)[0];
}
