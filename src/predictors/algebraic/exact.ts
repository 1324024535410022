// Linear algebra over the integers, for numbers that outgrow a double.

/** The inverse of a square matrix as `numerators / denominator`, by Bareiss's elimination; undefined if singular. */
export function invert(matrix: bigint[][]): { numerators: bigint[][]; denominator: bigint } | undefined {
  const size = matrix.length;
  let rows = matrix.map((row, index) => [...row, ...row.map((_, column) => (column === index ? 1n : 0n))]);
  let lastPivot = 1n;
  for (let column = 0; column < size; column++) {
    const found = rows.findIndex((row, index) => index >= column && row[column] !== 0n);
    if (found < 0) return undefined;
    const pivotRow = rows[found];
    rows[found] = rows[column];
    rows = rows.map((row, index) =>
      index === column
        ? pivotRow
        : row.map((entry, at) => (entry * pivotRow[column] - row[column] * pivotRow[at]) / lastPivot),
    );
    lastPivot = pivotRow[column];
  }
  const sign = lastPivot < 0n ? -1n : 1n;
  return { numerators: rows.map((row) => row.slice(size).map((entry) => sign * entry)), denominator: sign * lastPivot };
}
