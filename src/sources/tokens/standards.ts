// Identifiers whose layout is laid down. A place that they make random is judged as random, even if it never varies.
import { mostCommon, shareOf, withoutGarbled } from '../tallies.ts';
import type { Place } from './layout.ts';

/** Of the tokens. The others are refused by their lines, or fail. */
const LEAST_SHARE = 0.9;

/** RFC 9562: `c` is a digit of the clock or of its sequence number, `v` holds the variant, and `n` names the machine. */
const UUID_PLACES: Record<string, string> = {
  1: 'cccccccc-cccc-1ccc-cccc-nnnnnnnnnnnn',
  2: 'cccccccc-cccc-2ccc-cccc-nnnnnnnnnnnn',
  3: 'rrrrrrrr-rrrr-3rrr-vrrr-rrrrrrrrrrrr',
  4: 'rrrrrrrr-rrrr-4rrr-vrrr-rrrrrrrrrrrr',
  5: 'rrrrrrrr-rrrr-5rrr-vrrr-rrrrrrrrrrrr',
  6: 'cccccccc-cccc-6ccc-cccc-nnnnnnnnnnnn',
  7: 'cccccccc-cccc-7rrr-vrrr-rrrrrrrrrrrr',
  8: 'nnnnnnnn-nnnn-8nnn-vnnn-nnnnnnnnnnnn',
};
const UUID: RegExp =
  /(?<![\da-f])[\da-f]{8}(-?)[\da-f]{4}\1([1-8])[\da-f]{3}\1[89ab][\da-f]{3}\1[\da-f]{12}(?![\da-f])/i;
/** The first digit is 0 until the year 3084, and the second 1 from 2004 to 2039. */
const ULID: RegExp = /(?<![a-z\d])0[0-3][\da-hjkmnp-tv-z]{24}(?![a-z\d])/i;
const ULID_PLACES: string = 'c'.repeat(10) + 'r'.repeat(16);
const MAC_ADDRESS: RegExp = /^[\da-f]{2}([:-])[\da-f]{2}(\1[\da-f]{2}){4}$/i;
/** IEEE 802: the second digit of a locally administered address, and of any other that names one device. */
const MAC_FLAG_DIGITS: string[] = ['26ae', '02468ace'];
/** The first half may be a maker's prefix. */
const MAC_PLACES = 'nnnnnnnnnrrnrrnrr';

export interface Standard {
  name: string;
  /** Undefined where the tokens themselves must tell. */
  places: (Place | undefined)[];
}

function placesOf(pattern: string, start: number, digits: string): Standard['places'] {
  const roles: Record<string, Place> = {
    c: { role: 'clock', alphabet: digits },
    r: { role: 'random', alphabet: digits },
    v: { role: 'random', alphabet: digits.slice(8, 12) },
  };
  return [...Array(start).fill(undefined), ...Array.from(pattern, (letter) => roles[letter])];
}

/** The versions among the tokens, if they are UUIDs. */
export function uuidVersions(tokens: string[]): string[] {
  const versions = tokens.flatMap((token) => UUID.exec(token)?.[2] ?? []);
  return versions.length < LEAST_SHARE * tokens.length ? [] : withoutGarbled(versions).sort();
}

/** Six bytes with no flag set are plain hex. */
function findMacAddress(tokens: string[]): Standard | undefined {
  const addresses = tokens.filter((token) => MAC_ADDRESS.test(token));
  if (addresses.length < LEAST_SHARE * tokens.length) return undefined;
  const seen = withoutGarbled(addresses.map((address) => address[1].toLowerCase()));
  const flagDigits = MAC_FLAG_DIGITS.find((digits) => seen.every((digit) => digits.includes(digit)));
  if (flagDigits === undefined) return undefined;
  const inCase = (digits: string): string => (/[A-F]/.test(addresses.join('')) ? digits.toUpperCase() : digits);
  const places = placesOf(MAC_PLACES, 0, inCase('0123456789abcdef'));
  if (seen.length > 1) places[1] = { role: 'random', alphabet: inCase(flagDigits) };
  return { name: 'MAC address', places };
}

export function findStandard(tokens: string[]): Standard | undefined {
  const [uuids, ulids] = [UUID, ULID].map((pattern) =>
    tokens.flatMap((token) => [pattern.exec(token)].filter((match) => match !== null)),
  );
  const inCase = (digits: string, matches: RegExpExecArray[]): string =>
    matches.some(([text]) => /[A-Z]/.test(text)) ? digits.toUpperCase() : digits;
  const version = mostCommon(uuids.map((match) => match[2]));
  if (shareOf(uuids, (match) => match[2] === version) * uuids.length >= LEAST_SHARE * tokens.length) {
    const [{ 1: dash, index }] = uuids;
    const places = placesOf(UUID_PLACES[version].replaceAll('-', dash), index, inCase('0123456789abcdef', uuids));
    // A machine's address that is drawn at random has its multicast bit set.
    if (/[126]/.test(version) && new Set(uuids.map(([text]) => text.slice(-12))).size > uuids.length / 2) {
      places[places.length - 11] = { role: 'leading', alphabet: '' };
    }
    return { name: `UUID version ${version}`, places };
  }
  if (ulids.length < LEAST_SHARE * tokens.length || ulids.every(([text]) => /^[\da-f]+$/i.test(text)))
    return findMacAddress(tokens);
  return {
    name: 'ULID',
    places: placesOf(ULID_PLACES, ulids[0].index, inCase('0123456789abcdefghjkmnpqrstvwxyz', ulids)),
  };
}
