// The inside of the sandbox. Targets are JavaScript over dist/, since Node 20 runs no TypeScript.
import { inspect } from 'node:util';
import { NeurandError } from '../../dist/src/core/error.js';

const target = await import(`./targets/${process.argv[2]}.js`);

/** Signs of a message made of values that nobody checked, or of a runtime's error in disguise. */
const SLIPS = /(?<!received )\b(undefined|NaN)\b|\[object |Cannot read|not a function|call stack|allocation failed/u;

function isClear(error) {
  const isExplained = error instanceof NeurandError && error.code !== 'INTERNAL' && error.message.length < 4000;
  return isExplained && !/\p{C}/u.test(error.message) && !SLIPS.test(error.message.replace(/".*"/, ''));
}

async function attempt(entry, input) {
  try {
    return { result: await target[entry](input) };
  } catch (error) {
    return isClear(error) ? { refusal: error.message } : { fault: inspect(error).slice(0, 4000) };
  }
}

process.on('message', async ({ entry, input }) => {
  const before = process.cpuUsage();
  const outcome = await attempt(entry, input);
  const { user, system } = process.cpuUsage(before);
  process.send({ ...outcome, usedMs: (user + system) / 1000 });
});
process.on('disconnect', () => process.exit());
process.send({});
