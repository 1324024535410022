/**
 * The weights that best predict a signal from its last `order` values, newest first, by Burg's method. Unlike a fit to
 * the autocorrelation, it keeps its accuracy where a tone stands 100 dB above the noise.
 */
export function burgWeights(signal: Float64Array, order: number): number[] {
  const forward = signal.slice();
  const backward = signal.slice();
  let weights: number[] = [];
  for (let lag = 1; lag <= order; lag++) {
    let cross = 0;
    let power = 0;
    for (let index = lag; index < signal.length; index++) {
      cross += forward[index] * backward[index - lag];
      power += forward[index] ** 2 + backward[index - lag] ** 2;
    }
    if (power === 0) break;
    const reflection = (2 * cross) / power;
    for (let index = lag; index < signal.length; index++) {
      const error = forward[index];
      forward[index] -= reflection * backward[index - lag];
      backward[index - lag] -= reflection * error;
    }
    weights = [...weights.map((weight, term, all) => weight - reflection * all[lag - 2 - term]), reflection];
  }
  return weights;
}
