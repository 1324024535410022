import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteBudget } from '../../src/audit/tasks/queue/byte-budget.ts';

test('every message goes through, in order, and only a lone one passes the limit', async () => {
  const messages = fc.array(fc.record({ size: fc.integer({ min: 1, max: 15 }), fails: fc.boolean() }));
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), messages, async (scheduler, plans) => {
      const budget = new ByteBudget(10);
      const held = new Set();
      const admitted = [];
      const use = (fails, index) => async (message) => {
        held.add(message);
        admitted.push({ index, fits: held.size === 1 || Buffer.concat([...held]).length <= 10 });
        await scheduler.schedule(Promise.resolve());
        held.delete(message);
        if (fails) throw new Error('failed');
      };
      const holds = plans.map(({ size, fails }, index) => budget.hold(() => Buffer.alloc(size), use(fails, index)));
      await scheduler.waitFor(Promise.allSettled(holds));
      expect(admitted).toEqual(plans.map((_, index) => ({ index, fits: true })));
    }),
  );
});
