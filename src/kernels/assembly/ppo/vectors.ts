// Float32 arithmetic that WebAssembly defines to the last bit. Widths are in floats, and multiples of 4.

export const FLOAT = 4;
export const VECTOR = 16;

/** Adds `input` times a row-major matrix to `output`, and returns the address after the matrix. */
export function addProduct(output: usize, outputs: i32, input: usize, inputs: i32, matrix: usize): usize {
  const rowBytes = outputs * FLOAT;
  for (let column = 0; column < rowBytes; column += VECTOR) {
    let sum = v128.load(output + column);
    for (let row = 0; row < inputs; row += 4) {
      const product = inline.always(multiply4(input + row * FLOAT, matrix + row * rowBytes + column, rowBytes));
      sum = f32x4.add(sum, product);
    }
    v128.store(output + column, sum);
  }
  return matrix + inputs * rowBytes;
}

/** Sets `output` to the biases, and returns the address after them. */
export function startFromBiases(output: usize, outputs: i32, biases: usize): usize {
  for (let at = 0; at < outputs * FLOAT; at += VECTOR) v128.store(output + at, v128.load(biases + at));
  return biases + outputs * FLOAT;
}

/** Four inputs times a 4 x 4 block of a matrix. */
export function multiply4(input: usize, block: usize, rowBytes: i32): v128 {
  const first = f32x4.mul(v128.load32_splat(input), v128.load(block));
  const second = f32x4.mul(v128.load32_splat(input, 4), v128.load(block + rowBytes));
  const third = f32x4.mul(v128.load32_splat(input, 8), v128.load(block + 2 * rowBytes));
  const fourth = f32x4.mul(v128.load32_splat(input, 12), v128.load(block + 3 * rowBytes));
  return f32x4.add(f32x4.add(first, second), f32x4.add(third, fourth));
}

export function relu(x: v128): v128 {
  return f32x4.pmax(x, f32x4.splat(0));
}

export function scale(x: v128, factor: f32): v128 {
  return f32x4.mul(x, f32x4.splat(factor));
}

function multiplyAdd(x: v128, y: v128, constant: f32): v128 {
  return f32x4.add(f32x4.mul(x, y), f32x4.splat(constant));
}

/**
 * Seven terms of Lambert's continued fraction give tanh(x / 2) as odd / even, and the double-angle formula shrinks
 * their error to float32's own. Tiny arguments keep their relative precision, which a nearly uniform policy needs.
 */
export function tanh(x: v128): v128 {
  const half = f32x4.pmin(f32x4.pmax(scale(x, 0.5), f32x4.splat(-5)), f32x4.splat(5));
  const square = f32x4.mul(half, half);
  const oddFactor = multiplyAdd(multiplyAdd(f32x4.add(square, f32x4.splat(378)), square, 17325), square, 135135);
  const odd = f32x4.mul(oddFactor, half);
  const even = multiplyAdd(multiplyAdd(multiplyAdd(f32x4.splat(28), square, 3150), square, 62370), square, 135135);
  return f32x4.div(scale(f32x4.mul(odd, even), 2), f32x4.add(f32x4.mul(odd, odd), f32x4.mul(even, even)));
}

export function sigmoid(x: v128): v128 {
  return multiplyAdd(inline.always(tanh(scale(x, 0.5))), f32x4.splat(0.5), 0.5);
}
