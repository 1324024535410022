// SP 800-90B section 5.1: the shuffle, and every permutation statistic but the compressed length.
export { collide, longestCollision } from './sp800-90b-iid/collisions';
export { excursion } from './sp800-90b-iid/excursion';
export { covariance, periodicity } from './sp800-90b-iid/lags';
export { convertBits, markHighs, markRises, reserve } from './sp800-90b-iid/marks';
export { countRuns, longestRun, setMarks } from './sp800-90b-iid/runs';
export { SEED, shuffle } from './sp800-90b-iid/shuffle';
