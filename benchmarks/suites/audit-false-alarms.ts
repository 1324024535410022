// Audits CSPRNG inputs of mixed sizes, widths and ranges with every default stage. None may fail.
import { parseArgs } from 'node:util';
import { type AuditInput, type AuditOptions, audit, type Verdict } from '../../src/audit/index.ts';
import { createWorkerPool } from '../../src/audit/tasks/worker-pool.ts';
import { sum } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { appendResult, readResults } from '../support/results-file.ts';

const LEAST_BYTES = 64;
const MOST_BYTES: number = 2 ** 23;
/** Most inputs are short, where bounds are likeliest to be wrong, and audits are cheap. */
const SKEW = 2.5;
const LEVEL = 0.01;

type Bytes = (count: number) => Uint8Array;
type Form = (next: Bytes, byteCount: number) => { input: AuditInput; options?: AuditOptions };

interface Result {
  index: number;
  form: string;
  samples: number;
  verdict: Verdict;
  pValues: number;
  /** Those at or below `LEVEL`. */
  low: number;
  least: number;
}

function binary(options: AuditOptions): Form {
  return (next, byteCount) => ({ input: next(byteCount), options });
}

/** 64 bits leave a bias that no input of this size could show. The range is left for the audit to infer. */
function integers(lowest: number, count: number): Form {
  return (next, byteCount) => {
    const words = new BigUint64Array(new Uint8Array(next(8 * Math.ceil(byteCount / 4))).buffer);
    return { input: Array.from(words, (word) => lowest + Number(word % BigInt(count))) };
  };
}

const FORMS: Record<string, Form> = {
  bytes: binary({}),
  'words of 16 bits': binary({ format: 'u16le' }),
  'signed words of 32 bits': binary({ format: 'i32be' }),
  ...Object.fromEntries([1, 3, 4, 7, 12, 21, 31].map((bits) => [`${bits} bits`, binary({ format: 'binary', bits })])),
  dice: integers(1, 6),
  digits: integers(0, 10),
  '-100 to 100': integers(-100, 201),
  '0 to 999': integers(0, 1000),
  'six-digit codes': integers(100_000, 900_000),
  '0 to 2,999,999,999': integers(0, 3e9),
  '20-bit numbers': integers(0, 2 ** 20),
};

/** `audit-false-alarms [COUNT] [--results FILE]`. It goes on from what the file holds. */
export async function run(args: string[]): Promise<void> {
  const options = { results: { type: 'string', default: 'audit-false-alarms.jsonl' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const forms = Object.entries(FORMS);
  const runner = createWorkerPool();
  for (let index = readResults(values.results).length; index < Number(positionals[0] ?? 500); index++) {
    const [form, make] = forms[index % forms.length];
    const next = csprng(`input ${index}`);
    const reach = (Buffer.from(next(4)).readUInt32LE() / 2 ** 32) ** SKEW;
    const made = make(next, 4 * Math.round((LEAST_BYTES * (MOST_BYTES / LEAST_BYTES) ** reach) / 4));
    // Without a claim, entropy estimates cannot affect a verdict.
    const { verdict, summary, input, checks } = await audit(made.input, { ...made.options, estimates: false, runner });
    if (verdict === 'fail') console.log(`Input ${index}, ${form}: ${summary}`);
    const pValues = checks.flatMap(({ pValue }) => pValue ?? []);
    const low = pValues.filter((pValue) => pValue <= LEVEL).length;
    const tally = { pValues: pValues.length, low, least: Math.min(1, ...pValues) };
    appendResult(values.results, { index, form, samples: input.samples, verdict, ...tally } satisfies Result);
  }
  await runner.close();

  const results = readResults<Result>(values.results);
  const all = (field: 'samples' | 'pValues' | 'low' | 'least'): number[] => results.map((result) => result[field]);
  const count = (wanted: Verdict): number => results.filter(({ verdict }) => verdict === wanted).length;
  console.log(
    `${count('fail')} of ${results.length} inputs fail (target none: ${count('fail') === 0 ? 'met' : 'MISSED'}); ` +
      `${count('pass')} pass, and the rest are too short. They hold ${Math.min(...all('samples'))} to ` +
      `${Math.max(...all('samples'))} samples, in ${forms.length} forms`,
  );
  const least = Math.min(...all('least')).toExponential(1);
  console.log(`${sum(all('low'))} of ${sum(all('pValues'))} checks have p <= ${LEVEL}; the least p is ${least}`);
}
