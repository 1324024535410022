// V8 seeds Math.random with the hashes of a number and of its complement, so a seeded state can be told from any other.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript reads these constants as 64-bit integers.

export function murmurFinalizer(value: u64): u64 {
  const first = (value ^ (value >> 33)) * 0xff51afd7ed558ccd;
  const second = (first ^ (first >> 33)) * 0xc4ceb9fe1a85ec53;
  return second ^ (second >> 33);
}

function undoMurmurFinalizer(hash: u64): u64 {
  const second = (hash ^ (hash >> 33)) * 0x9cb4b2f8129337db;
  const first = (second ^ (second >> 33)) * 0x4f74430c22a54005;
  return first ^ (first >> 33);
}

/** Steps the generator backwards until its state is a seeded one. Returns -1 if it is not reached. */
export function stepsSinceSeeding(older: u64, newer: u64, mostSteps: i32): i32 {
  let newerSeed = undoMurmurFinalizer(newer);
  for (let steps = 0; steps <= mostSteps; steps++) {
    const olderSeed = undoMurmurFinalizer(older);
    if (olderSeed === ~newerSeed) return steps;
    let word = newer ^ older ^ (older >> 26);
    word ^= word >> 17;
    word ^= word >> 34;
    word ^= word << 23;
    word ^= word << 46;
    newer = older;
    newerSeed = olderSeed;
    older = word;
  }
  return -1;
}
