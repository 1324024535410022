// Each takes a function that draws ideal integers, and gives one that writes the next token.
import { keystream } from '../support/keystream.ts';
import { digits, times } from './support.ts';

export const BASE62 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';
const SORTED62 = [...BASE62].sort().join('');
const HEX = '0123456789abcdef';
const NOW = 1_799_000_000_000;

export const run = (below, alphabet, length) => times(length, () => alphabet[below(alphabet.length)]).join('');
const bytes = (below, count) => Buffer.from(times(count, () => below(256)));
const number = (below, byteCount) => BigInt(`0x${bytes(below, byteCount).toString('hex')}`);
const dashed = (hex) => hex.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');

function inBase(value, alphabet, width = 0) {
  const base = BigInt(alphabet.length);
  let text = '';
  for (let rest = BigInt(value); rest > 0n; rest /= base) text = alphabet[Number(rest % base)] + text;
  return text.padStart(width, alphabet[0]);
}

/** A generator that is ideal but for its small seed. */
function drawerOf(seed) {
  const draws = keystream(64, seed).values();
  return (bound) => draws.next().value % bound;
}

function clock(below, mostStep) {
  let now = NOW;
  return () => {
    now += below(mostStep);
    return now;
  };
}

export const uuid = (below, version = 4, start = run(below, HEX, 12), middle = run(below, HEX, 3)) =>
  dashed(`${start}${version}${middle}${run(below, '89ab', 1)}${run(below, HEX, 15)}`);

const timed = (mostStep, write) => (below) => {
  const now = clock(below, mostStep);
  return (row) => write(below, now(), row);
};
const each = (write) => (below) => (row) => write(below, row);

/** With the bits that a token is worth, or their range where a clock's end is in doubt. */
export const GOOD_TOKENS = {
  'UUID 4': [122, each((below) => uuid(below))],
  'UUID 5 in capitals and braces': [122, each((below) => `{${uuid(below, 5).toUpperCase()}}`)],
  'UUID 4 without dashes': [122, each((below) => uuid(below).replaceAll('-', ''))],
  'UUID 4 after a prefix': [122, each((below) => `urn:uuid:${uuid(below)}`)],
  'UUID 7': [74, timed(5, (below, now) => uuid(below, 7, digits(now, 16, 12)))],
  'UUID 7 out of order': [74, each((below) => uuid(below, 7, digits(NOW + below(1e7), 16, 12)))],
  'UUID 7 with a counter': [
    62,
    each((below, row) => uuid(below, 7, digits(NOW + (row >> 6), 16, 12), digits(700 + (row % 64), 16, 3))),
  ],
  ULID: [80, timed(40, (below, now) => inBase(now, CROCKFORD, 10) + run(below, CROCKFORD, 16))],
  'a key with a prefix': [142.9, each((below) => `sk_live_${run(below, BASE62, 24)}`)],
  'keys of two kinds': [142.9, each((below) => `${['pk_test', 'sk_live'][below(2)]}_${run(below, BASE62, 24)}`)],
  'a key with a checksum': [
    210.6,
    each((below) => `ghp_${run(below, BASE62, 30)}${inBase(below(2 ** 32), SORTED62, 6)}`),
  ],
  'hex after a prefix': [128, each((below) => `k_${run(below, HEX, 32)}`)],
  'base64url after a prefix': [256, each((below) => `key-${bytes(below, 32).toString('base64url')}`)],
  'base64 of 32 bytes': [256, each((below) => bytes(below, 32).toString('base64'))],
  'base64url of 16 bytes': [128, each((below) => bytes(below, 16).toString('base64url'))],
  'a Nano ID': [126, each((below) => run(below, `${BASE62}-_`, 21))],
  'a key in hex': [256, each((below) => run(below, HEX, 64))],
  'padded base32': [128, each((below) => `${inBase(number(below, 16) << 2n, BASE32, 26)}======`)],
  'base58 of 16 bytes': [128, each((below) => inBase(number(below, 16), BASE58))],
  'base58 of 32 bytes': [256, each((below) => inBase(number(below, 32), BASE58))],
  'base62 of 16 bytes, padded': [128, each((below) => inBase(number(below, 16), SORTED62, 22))],
  'base36 of 16 bytes': [128, each((below) => number(below, 16).toString(36))],
  'a reset code': [30, each((below) => run(below, CROCKFORD, 6))],
  'a code in groups': [
    60,
    each((below) => times(3, () => run(below, 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789', 4)).join('-')),
  ],
  'digits in groups': [39.9, each((below) => times(3, () => digits(below(1e4), 10, 4)).join('-'))],
  'a number plate': [27.4, each((below) => `${run(below, BASE62.slice(0, 26), 3)}-${digits(below(1e4), 10, 4)}`)],
  'a code that never opens with 0': [19.8, each((below) => `G-${1e5 + below(9e5)}`)],
  'a password': [98.1, each((below) => run(below, `${BASE62}!@#$%^&*`, 16))],
  'Cyrillic letters': [60, each((below) => run(below, 'абвгдежзийклмнопрстуфхцчшщъыьэюя', 12))],
  'a counter and a key': [95.3, each((below, row) => `u${digits(row, 10, 6)}-${run(below, BASE62, 16)}`)],
  'a key and a counter': [95.3, each((below, row) => `${run(below, BASE62, 16)}.${digits(row + 5, 10, 5)}`)],
  'a time and a key': [
    [76, 83],
    timed(3000, (below, now) => now.toString(36) + run(below, '0123456789abcdefghijklmnopqrstuvwxyz', 16)),
  ],
  'a time and a key in hex': [[76, 80], timed(20, (below, now) => digits(now, 16, 12) + run(below, HEX, 20))],
};

export const BAD_TOKENS = {
  'UUID 1': [
    /no random part/,
    timed(9000, (_, now) => dashed(`${digits(now % 2 ** 32, 16, 8)}a3f411ef8a6b0242ac120002`)),
  ],
  "MongoDB's ObjectId": [
    /no random part|too|more common/,
    each((_, row) => `${digits(1_799_000_000 + (row >> 5), 16, 8)}5f1d7a9c3e${digits(7e6 + row, 16, 6)}`),
  ],
  'a counter': [/no random part/, each((_, row) => `INV-2027-${digits(row, 10, 6)}`)],
  'one token': [/no random part/, each(() => 'sess_k3J4h5Zp81Qw')],
  'a time in base 36': [/no random part/, timed(50, (_, now) => `id_${now.toString(36)}`)],
  'a UUID 4 with a stuck digit': [/place 3 |"7"|value 7/, each((below) => uuid(below).replace(/(?<=^..)./, '7'))],
  'a UUID 4 of 12 random bits': [/duplicate/, each((below) => uuid(drawerOf(below(4096))))],
  'modulo bias': [/A-H are 25% too common.*modulo/, each((below) => times(24, () => BASE62[below(256) % 62]).join(''))],
  'one duplicate': [/1 duplicate/, each((below, row) => run(row % 700 === 9 ? drawerOf(1) : below, BASE62, 24))],
  'a place with half its alphabet': [
    /place 6 /,
    each((below) => run(below, BASE62, 5) + run(below, BASE62.slice(9, 40), 1) + run(below, BASE62, 14)),
  ],
  'a first place with half its alphabet': [
    /place 1 /,
    each((below) => run(below, SORTED62.slice(0, 31), 1) + run(below, BASE62, 21)),
  ],
  'a place that steps': [/place 20 /, each((below, row) => run(below, BASE62, 19) + SORTED62[(row * 25) % 62])],
  'a place that sticks': [
    /place 9 /,
    (below) => {
      let kept = 'a';
      return () => {
        if (below(2)) kept = run(below, BASE62, 1);
        return run(below, BASE62, 8) + kept + run(below, BASE62, 8);
      };
    },
  ],
};
