// How the false-alarm budget is shared over time. The registry of stages holds each stage's share at the last look.

export const FALSE_ALARM_BUDGET = 1e-4;
export const CONSTANCY_SHARE = 0.01;
/** What the stages and the check for constant data share at the last look. The rest is for the looks before it. */
export const LAST_LOOK_SHARE = 0.9;

/** What scales the shares at the `ordinal`th early look. 1/(1·2) + 1/(2·3) + ... is 1, so looks may go on for ever. */
export function earlyLookScale(ordinal: number): number {
  return (1 - LAST_LOOK_SHARE) / LAST_LOOK_SHARE / (ordinal * (ordinal + 1));
}
