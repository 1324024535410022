// Gives `predict` lists from a CSPRNG, in each form that it reads and at a length where some generator would be found. It must name
// no generator.
import { parseArgs } from 'node:util';
import { predict } from '../../src/recovery/index.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { appendResult, readResults } from '../support/results-file.ts';

type Bytes = (count: number) => Buffer;

const BASE62 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

const fraction = (bytes: Bytes): number => Number(bytes(8).readBigUInt64LE() >> 11n) / 2 ** 53;
const below = (bytes: Bytes, end: number): number => Math.floor(fraction(bytes) * end);

function uuid(bytes: Bytes): string {
  const hex = bytes(16).toString('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${'89ab'[below(bytes, 4)]}${hex.slice(17, 20)}-${hex.slice(20)}`;
}

const FORMS: [name: string, count: number, value: (bytes: Bytes) => string | number | bigint][] = [
  ['doubles', 10, fraction],
  ['doubles', 1000, fraction],
  ['six places', 60, (bytes): string => fraction(bytes).toFixed(6)],
  ['four-digit codes', 60, (bytes): string => String(below(bytes, 10_000)).padStart(4, '0')],
  ['dice', 40, (bytes): number => 1 + below(bytes, 6)],
  ['dice', 200, (bytes): number => 1 + below(bytes, 6)],
  ['numbers below 100', 400, (bytes): number => below(bytes, 100)],
  ['bytes', 400, (bytes): number => bytes(1)[0]],
  ['signed words', 10, (bytes): number => bytes(4).readInt32LE()],
  ['31-bit words', 400, (bytes): number => bytes(4).readUInt32LE() >>> 1],
  ['32-bit words', 700, (bytes): number => bytes(4).readUInt32LE()],
  ['signed 64-bit words', 20, (bytes): bigint => bytes(8).readBigInt64LE()],
  ['hex tokens', 20, (bytes): string => bytes(16).toString('hex')],
  ['base-62 tokens', 20, (bytes): string => Array.from({ length: 8 }, () => BASE62[below(bytes, 62)]).join('')],
  ['toString(36)', 20, (bytes): string => fraction(bytes).toString(36).slice(2)],
  ['UUIDs', 20, uuid],
];

interface Result {
  index: number;
  form: string;
  generator: string | null;
}

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      lists: { type: 'string', default: '1000' },
      results: { type: 'string', default: 'predict-false-alarms.jsonl' },
    },
  });
  for (let index = readResults(values.results).length; index < Number(values.lists); index++) {
    const [name, count, value] = FORMS[index % FORMS.length];
    const next = csprng(`predict ${index}`);
    const { generator } = await predict(Array.from({ length: count }, () => value((size) => Buffer.from(next(size)))));
    appendResult(values.results, { index, form: `${count} ${name}`, generator } satisfies Result);
  }
  const results = readResults<Result>(values.results);
  const claims = results.filter(({ generator }) => generator !== null);
  console.log(`${results.length} lists in ${FORMS.length} forms; a generator was named for ${claims.length}`);
  for (const { index, form, generator } of claims) console.log(`  list ${index}, ${form}: ${generator}`);
}
