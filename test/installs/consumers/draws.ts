import { createGenerator, randomBytes, type SavedState } from 'neurand-draws';

const rng = await createGenerator({ seed: 42 });
const state: SavedState = rng.save();
const values: Float64Array = (await createGenerator({ state })).bulk.gamma(new Float64Array(1), 2);
const isSame = values[0] === rng.gamma(2);
rng.seek(0);
console.log(randomBytes(32).length, rng.randomBytes(1)[0], isSame);
