// Times `neurand predict` beside js-randomness-predictor (on PATH) and randcrack (on PYTHONPATH), and on the lists that
// take it longest. Each figure is the CPU time of a whole command, start-up included.
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { measureProgram } from '../support/measure-program.ts';
import { CLI_PATH, isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';

const RANDCRACK = `import sys; from randcrack import RandCrack
cracker = RandCrack()
for line in sys.stdin.readlines()[-624:]: cracker.submit(int(line))
print(cracker.predict_getrandbits(32))`;

function lines(program: string, args: string[]): string[] {
  return execFileSync(program, args, { encoding: 'utf8' }).trim().split('\n');
}

/** Each gives one value more than `count`, for the prediction to be held against. */
function fromNode(value: string, count: number): string[] {
  return lines(process.execPath, ['-e', `for (let i = 0; i <= ${count}; i++) console.log(String(${value}))`]);
}

function fromPython(value: string, count: number): string[] {
  return lines('python3', ['-c', `from random import *\nfor i in range(${count + 1}): print(${value})`]);
}

const given = (list: string[]): string => `${list.slice(0, -1).join('\n')}\n`;

async function ourSeconds(list: string[], isPredictable = true): Promise<number> {
  const run = await measureProgram(process.execPath, [CLI_PATH, 'predict', '-', '--json'], { input: given(list) });
  const [next] = JSON.parse(run.stdout).next;
  if (next !== (isPredictable ? list.at(-1) : undefined)) throw new Error(`predicted ${next} for ${list.at(-1)}`);
  return run.cpuSeconds;
}

/** Undefined if the peer is missing or wrong. */
async function peerSeconds(list: string[], program: string, args: string[]): Promise<number | undefined> {
  if (!isOnPath(program)) return undefined;
  const { stdout, cpuSeconds } = await measureProgram(program, args, { input: given(list) });
  return stdout.includes(list[list.length - 1]) ? cpuSeconds : undefined;
}

export async function run(): Promise<void> {
  const terms = { unit: 's', lowerIsBetter: true, target: 2 };
  const doubles = fromNode('Math.random()', 10);
  const sequence = ['--environment', 'node', '--predictions', '1', '--sequence', ...doubles.slice(-5, -1)];
  const solverSeconds = await peerSeconds(doubles, 'js-randomness-predictor', sequence);
  report({
    ...terms,
    work: '10 doubles of Math.random',
    ours: await ourSeconds(doubles),
    peerName: 'js-randomness-predictor',
    peer: solverSeconds,
  });

  const words = fromPython('getrandbits(32)', 700);
  // The interpreter itself, since a version manager's wrapper would be timed too.
  const [python] = lines('python3', ['-c', 'import sys; print(sys.executable)']);
  const crack = await measureProgram(python, ['-c', RANDCRACK], { input: given(words) });
  const crackSeconds = crack.stdout.trim() === words.at(-1) ? crack.cpuSeconds : undefined;
  report({
    ...terms,
    work: '700 words of MT19937',
    ours: await ourSeconds(words),
    peerName: 'randcrack',
    peer: crackSeconds,
  });

  const good = (value: () => number): string[] => Array.from({ length: 2001 }, () => String(value()));
  const limited: [work: string, limit: number, list: string[], isPredictable: boolean][] = [
    ['60 four-digit codes of Math.random', 2, fromNode('1000 + Math.floor(Math.random() * 9000)', 60), true],
    ['200 dice of Math.random', 2, fromNode('1 + Math.floor(Math.random() * 6)', 200), true],
    ['1,000 doubles of MT19937', 30, fromPython('random()', 1000), true],
    ['11,569 dice of MT19937', 30, fromPython('choices(range(1, 7))[0]', 11_569), true],
    ['2,000 good words', 5, good(() => randomInt(2 ** 32)), false],
    ['2,000 good six-digit codes', 5, good(() => randomInt(100_000, 1_000_000)), false],
  ];
  for (const [work, limit, list, isPredictable] of limited) {
    report({
      ...terms,
      work,
      ours: await ourSeconds(list, isPredictable),
      peerName: 'the limit',
      peer: limit,
      target: 1,
    });
  }
}
