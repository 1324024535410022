/** Adds to an element of an array of u32. */
export function addTo(counts: usize, index: u32, amount: u32 = 1): void {
  const address = counts + (index << 2);
  store<u32>(address, load<u32>(address) + amount);
}

/** Adds to an element of an array of f64. */
export function addToReal(sums: usize, index: u32, amount: f64): void {
  const address = sums + (index << 3);
  store<f64>(address, load<f64>(address) + amount);
}

/** A number whose lowest `bits` bits are ones, for 1 to 64 bits. */
export function lowBits(bits: u32): u64 {
  return u64.MAX_VALUE >> (64 - bits);
}

/** 2^64 over the golden ratio. The top bits of a product with it depend on every bit of the other factor. */
export const SPREADER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
