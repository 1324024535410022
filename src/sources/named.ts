// The sources behind `--source NAME[:SETTING=VALUE,...]`.
import { invalidArgument } from '../core/error.ts';
import { CLASSIC_SOURCES } from './classic/registry.ts';
import { SIMULATED_DEVICES } from './devices/sources.ts';
import { type BuiltInSource, Parameters } from './parameters.ts';
import { allocateSymbols, HEAD_SAMPLES, type SampleSource, type SourceDescription, type Symbols } from './samples.ts';

export const BUILT_IN_SOURCES: BuiltInSource[] = [...CLASSIC_SOURCES, ...SIMULATED_DEVICES];

const CHUNK_SAMPLES = 1 << 16;

interface OpenSource {
  description: SourceDescription;
  read(count: number): Symbols;
}

function open(specification: string): OpenSource {
  const [name, ...settings] = specification.split(':');
  const source = BUILT_IN_SOURCES.find((candidate) => candidate.name === name);
  if (!source)
    throw invalidArgument('source', `one of ${BUILT_IN_SOURCES.map((known) => known.name).join(', ')}`, name);
  const parameters = new Parameters(settings.join(':'));
  const { bitsPerSample, next } = source.open(parameters, parameters.integer('seed', 1, 0, 2 ** 31 - 1));
  parameters.refuseUnused(name);

  const head = Array.from({ length: HEAD_SAMPLES }, next);
  const unread = [...head];
  const isSimulated = SIMULATED_DEVICES.includes(source);
  const used = [...parameters.used].map((setting) => setting.join('=')).join(', ');
  return {
    description: {
      format: isSimulated ? 'simulated device' : 'built-in generator',
      bitsPerSample,
      alphabetSize: 2 ** bitsPerSample,
      lowestValue: 0,
      inferred: false,
      bitOrder: 'msb',
      head,
      notes: [`${name} ${isSimulated ? 'is a simulation of' : 'is'} ${source.summary} (${used}).`],
    },
    read(count: number): Symbols {
      const symbols = allocateSymbols(bitsPerSample, count);
      const carried = unread.splice(0, count);
      symbols.set(carried);
      for (let index = carried.length; index < count; index++) symbols[index] = next();
      return symbols;
    },
  };
}

/** The first `count` samples of a built-in source. */
export function generateSamples(specification: string, count: number): { samples: Symbols; shape: SourceDescription } {
  const { description, read } = open(specification);
  return { samples: read(count), shape: description };
}

/** As many whole samples of a built-in source as `byteCount` bytes hold. */
export function openNamedSource(specification: string, byteCount: number): SampleSource {
  const { description, read } = open(specification);
  const total = Math.floor((8 * byteCount) / description.bitsPerSample);
  let done = 0;
  async function* chunks(): AsyncGenerator<Symbols> {
    while (done < total) {
      const chunk = read(Math.min(CHUNK_SAMPLES, total - done));
      done += chunk.length;
      yield chunk;
    }
  }
  return {
    description: { ...description, head: description.head.slice(0, total) },
    chunks: chunks(),
    progress: () => done / total,
  };
}
