// Checks by simulation that the streaming tests' bounds hold. Every probe is judged by itself, before a test pays for
// having many, and at three sizes of a CSPRNG input. It may ever reach a p-value of x in a share x of the inputs.
import { countSegment, planOf } from '../../src/battery/streaming/plan.ts';
import { range } from '../../src/math/numbers.ts';
import { binomialUpperTail } from '../../src/math/statistics.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';

const LEVELS: number[] = [0.1, 0.01];
const SIZES: number[] = [2 ** 10, 2 ** 14, 2 ** 18];

/** Argument: the number of inputs. */
export async function run([inputText = '200']: string[]): Promise<void> {
  const inputs = Number(inputText);
  const plan = planOf({ alphabetSize: 256, bitsPerSample: 8 });
  const peaks: number[][] = range(inputs).map((input) => {
    const bytes = csprng(`bounds ${input}`)(Math.max(...SIZES));
    const looks = SIZES.map((size) => countSegment(plan, bytes.subarray(0, size), 0));
    return plan.probes.map((probe, number) =>
      Math.max(...looks.map((counts) => probe.startTally().judge(counts[number])?.evidence ?? -Infinity)),
    );
  });

  let leastTail = 1;
  for (const { test, first, end } of plan.tests) {
    const shares = LEVELS.map((level) => {
      const alarms = range(end - first).map(
        (probe) => peaks.filter((peak) => peak[first + probe] >= -Math.log(level)).length,
      );
      leastTail = Math.min(leastTail, binomialUpperTail(Math.max(...alarms), inputs, level));
      return `${Math.max(...alarms)} at ${level}`;
    });
    console.log(
      `${test.name}: the most alarms of any of its ${end - first} probes, in ${inputs} inputs: ${shares.join(', ')}`,
    );
  }
  const outcome = leastTail * plan.probes.length * LEVELS.length > 0.01 ? 'met' : 'MISSED';
  console.log(`No probe raises more alarms than its bound allows: ${outcome}`);
}
