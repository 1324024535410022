// Copies at any distance. Some stretches of about 128 bits, called anchors, are remembered, and two equal ones are
// proof. Their content decides which, so a copy has the same anchors as its original. As the input grows only rarer
// anchors are kept, which bounds the memory and raises the length of the shortest copy that is sure to be found.
import { range } from '../../../math/numbers.ts';
import { figure } from '../../../sources/figures.ts';
import { arrayAt, kernel, reserve } from '../kernel.ts';
import { type Layout, samplesFitting } from '../layout.ts';
import { ALWAYS, KiB, type Probe, type Sighting, type StreamingTest, type Stretch, type Tally } from '../probe.ts';
import { SAMPLES } from '../views.ts';

/** An anchor is four u32 of samples, then its offset and its rarity. */
const FIELDS = 6;
const [OFFSET, RARITY] = [4, 5];
/** The limit of rarity is set so that about this many are kept, and up to twice as many at offsets that keys have. */
const KEPT_ANCHORS: number = 2 ** 20;
/** The kernel's memory never shrinks, so it finds the anchors of this many places at a time. */
const PIECE_PLACES: number = 2 ** 18;
/** The search for equal anchors takes them in 2^2 parts by their hash, to need a quarter of the memory. */
const PART_BITS = 2;

interface Anchors {
  segmentIndex: number;
  /** How many places the segment has for a stretch to start at. */
  places: number;
  records: Uint32Array;
}

/** The unit of an offset: a byte where samples fill their words, and otherwise a sample. */
function placesPerSample({ fillsWords, wordBytes }: Layout): number {
  return fillsWords ? wordBytes : 1;
}

/** It halves whenever the input doubles. */
function rarityLimit(places: number): number {
  return Math.ceil(2 ** 32 / 2 ** Math.max(0, Math.ceil(Math.log2(places / KEPT_ANCHORS)))) - 1;
}

function placesUpTo({ segmentIndex, places }: Omit<Anchors, 'records'>, layout: Layout): number {
  return segmentIndex * layout.segmentSamples * placesPerSample(layout) + places;
}

/** How many samples a stretch has. */
function stretchSamples({ fillsWords, wordBytes, alphabetSize }: Layout): number {
  return fillsWords ? 16 / wordBytes : 2 * samplesFitting(64, alphabetSize);
}

function findAnchors({ address, bytes, segmentIndex }: Stretch, layout: Layout): Anchors {
  const { fillsWords, wordBytes, alphabetSize } = layout;
  const placeBytes = wordBytes / placesPerSample(layout);
  const [places, length] = [bytes / placeBytes, stretchSamples(layout) * placesPerSample(layout)];
  const limit = rarityLimit(placesUpTo({ segmentIndex, places }, layout));
  // Only a source that other tests fail at once has more anchors than this.
  const most = Math.min(places, 64 + Math.ceil((2.5 * places * limit) / 2 ** 32));
  const records = new Uint32Array(FIELDS * most);
  const piece = reserve(4 * FIELDS * PIECE_PLACES);
  let filled = 0;
  for (let first = 0; first < places; first += PIECE_PLACES) {
    const [start, count] = [address + first * placeBytes, Math.min(places - first, PIECE_PLACES + length - 1)];
    const room = most - filled / FIELDS;
    const found = fillsWords
      ? kernel.findByteAnchors(start, count, limit, piece, room)
      : kernel.findAnchors(start, count, wordBytes, alphabetSize, length / 2, limit, piece, room);
    records.set(arrayAt(Uint32Array, piece, FIELDS * found), filled);
    for (const end = filled + FIELDS * found; filled < end; filled += FIELDS) records[filled + OFFSET] += first;
  }
  return { segmentIndex, places, records: records.subarray(0, filled) };
}

function rarerThan(limit: number, anchors: Anchors): Anchors {
  const { records } = anchors;
  let kept = 0;
  for (let start = 0; start < records.length; start += FIELDS) {
    if (records[start + RARITY] > limit) continue;
    for (let field = 0; field < FIELDS; field++) records[kept++] = records[start + field];
  }
  return { ...anchors, records: records.slice(0, kept) };
}

function hashOf(records: Uint32Array, start: number): number {
  let hash = 0;
  for (let field = start; field < start + OFFSET; field++)
    hash = Math.imul(hash ^ (hash >>> 15) ^ records[field], 0x2c1b3c6d);
  return hash;
}

/** The places of the first anchor that equals an earlier one, and of that one. */
function firstRepeat(segments: Anchors[], layout: Layout): [number, number] | undefined {
  const starts: number[] = [0];
  for (const { records } of segments) starts.push((starts.at(-1) ?? 0) + records.length / FIELDS);
  const slotBits = Math.ceil(Math.log2(64 + (1.5 * (starts.at(-1) ?? 0)) / 2 ** PART_BITS));
  // Each slot holds an anchor's number from 1, and a hash that spares nearly every look at the anchor itself.
  const slots = new Int32Array(2 * 2 ** slotBits);
  const anchorAt = (number: number): { samples: string; place: number } => {
    const index = starts.findLastIndex((start) => start <= number);
    const { segmentIndex, records } = segments[index];
    const record = records.subarray(FIELDS * (number - starts[index]));
    return {
      samples: record.subarray(0, OFFSET).join(),
      place: placesUpTo({ segmentIndex, places: record[OFFSET] }, layout),
    };
  };

  function firstInPart(part: number): [number, number] | undefined {
    slots.fill(0);
    // One slot stays empty, however lopsided the hashes are, so that every search ends.
    let [number, free] = [0, 2 ** slotBits - 1];
    for (const { records } of segments) {
      for (let start = 0; start < records.length && free > 0; start += FIELDS, number++) {
        const hash = hashOf(records, start);
        if (hash >>> (32 - PART_BITS) !== part) continue;
        let slot = 2 * ((hash << PART_BITS) >>> (32 - slotBits));
        for (; slots[slot] !== 0; slot = (slot + 2) & (slots.length - 1)) {
          if (slots[slot + 1] !== hash) continue;
          const [earlier, later] = [anchorAt(slots[slot] - 1), anchorAt(number)];
          if (earlier.samples === later.samples) return [earlier.place, later.place];
        }
        slots[slot] = number + 1;
        slots[slot + 1] = hash;
        free--;
      }
    }
    return undefined;
  }
  const repeats = range(2 ** PART_BITS)
    .map(firstInPart)
    .filter((places) => places !== undefined);
  return repeats.sort((a, b) => a[1] - b[1])[0];
}

function startTally(layout: Layout): Tally<Anchors> {
  const length = stretchSamples(layout);
  let segments: Anchors[] = [];
  let proof: Sighting | undefined;

  function search(among: Anchors[]): Sighting | undefined {
    const places = firstRepeat(among, layout);
    if (!places) return undefined;
    const [earlier, later] = places.map((place) => figure(Math.floor(place / placesPerSample(layout))));
    return {
      // Any two stretches are equal with chance alphabetSize^-length, even where they overlap.
      evidence: length * Math.log(layout.alphabetSize) - Math.log((places[1] * (places[1] + 1)) / 2),
      finding: `the same ${length} samples or more come after ${earlier} samples, and again after ${later}`,
    };
  }

  return {
    add(anchors: Anchors): void {
      if (proof) return;
      const limit = rarityLimit(placesUpTo(anchors, layout));
      const last = segments.at(-1);
      if (last && limit < rarityLimit(placesUpTo(last, layout))) {
        proof = search(segments);
        segments = segments.map((segment) => rarerThan(limit, segment));
      }
      segments.push(anchors);
    },
    judge: (unfinished) =>
      proof ??
      search(unfinished ? [...segments, unfinished] : segments) ?? {
        evidence: 0,
        finding: 'no stretch was seen twice',
      },
  };
}

export const copies: StreamingTest = {
  name: 'Copies',
  cause: 'a stretch of the input comes twice',
  bytesNeeded: KiB,
  probes: (layout): Probe<Anchors>[] => [
    {
      view: SAMPLES,
      schedule: ALWAYS,
      count: (stretch) => findAnchors(stretch, layout),
      startTally: () => startTally(layout),
    },
  ],
};
