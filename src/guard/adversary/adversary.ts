// The guard's second layer: the order of play. In each cycle every predictor gets a round on every model, and one of
// them, in rotation, also gets the canary and the cuts.
import type { Model } from '../../generator/model.ts';
import { predictorsAt } from '../../predictors/registry.ts';
import type { Table } from './table.ts';
import type { Watch } from './watch.ts';

/** These find the most for their cost, so they go first. */
const LEADERS: string[] = ['correlation', 'online'];
const PREDICTORS: string[] = [...new Set([...LEADERS, ...predictorsAt('quick').map(({ name }) => name)])];

export async function keepAttacking(
  table: Table,
  watches: Watch[],
  isQuarantined: (model: Model) => boolean,
  closing: AbortSignal,
): Promise<void> {
  for (let cycle = 0; !closing.aborted; cycle++) {
    const featured = PREDICTORS[cycle % PREDICTORS.length];
    let isSighted = await table.playCanary(featured);
    for (const predictor of PREDICTORS) {
      for (const watch of watches) {
        if (isQuarantined(watch.model)) continue;
        await watch.attackWhole(table, predictor);
        // A new worker must prove itself. The models keep their turns meanwhile, since other predictors may be well.
        if (table.trouble) isSighted = await table.playCanary(featured);
      }
      if (predictor !== featured) continue;
      for (const watch of watches) if (!isQuarantined(watch.model)) await watch.attackCuts(table, predictor);
    }
    // Otherwise another predictor's success would hide this one's blindness.
    if (!isSighted) cycle--;
  }
  await table.stop();
}
