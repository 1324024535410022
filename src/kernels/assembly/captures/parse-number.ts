// One number: an integer in any radix, or a decimal fraction with an exponent.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript reads these literals as 64-bit integers.
import { byteAt, classAt, MINUS, PLUS, skipRadixMark } from './buffers';
import { BLANK, FOREIGN } from './codes';

const LETTER_E: u32 = 101;
/** U+2212 in UTF-8, read as a little-endian word. */
const TYPOGRAPHIC_MINUS: u32 = 0x9288e2;
/** U+221E, by which PicoScope marks a clipped sample. */
const INFINITY_SIGN: u32 = 0x9e88e2;
/** One more digit of any radix still fits a signed 64-bit integer. */
const MANTISSA_LIMIT: i64 = 1 << 58;
const WHOLE_POWERS_OF_TEN: usize = memory.data<u32>([1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000]);
/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN: usize = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
  1e21, 1e22,
]);

/** Of the last number parsed. Its digits are 0 if it was malformed. */
export let numberEnd: usize = 0;
export let numberDigits: i32 = 0;
/** Exact for an integer that is written out in full, and otherwise 0. */
export let numberLowWord: u32 = 0;

function scale(mantissa: i64, radix: u32, exponent: i32): f64 {
  // NumPy writes 7 as 7.000000000000000000e+00, which must still come out whole.
  for (; exponent < 0 && mantissa > i64(F64.MAX_SAFE_INTEGER) && mantissa % 10 === 0; exponent++) mantissa /= 10;
  const power =
    radix === 10 && abs(exponent) <= 22 ? load<f64>(POWERS_OF_TEN + 8 * abs(exponent)) : f64(radix) ** abs(exponent);
  return exponent < 0 ? f64(mantissa) / power : f64(mantissa) * power;
}

/** How many of the 8 characters of `word` are digits before the first that is not. */
export function countLeadingDigits(word: u64): i32 {
  const offsets = word ^ 0x3030303030303030;
  return i32(ctz((offsets | (offsets + 0x7676767676767676)) & 0x8080808080808080)) >> 3;
}

/** The value of the first 1 to 8 digits of `word`: pairs, then fours, then all, with no branch on the length. */
export function parseLeadingDigits(word: u64, digitCount: i32): i64 {
  const digits = (word & 0x0f0f0f0f0f0f0f0f) << (64 - 8 * digitCount);
  const pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  const fours = (pairs * 100 + (pairs >> 16)) & 0x0000ffff0000ffff;
  return (fours * 10000 + (fours >> 32)) & 0xffffffff;
}

export function parseNumber(address: usize, radix: u32, decimalMark: u32): f64 {
  let isNegative = byteAt(address) === MINUS;
  if ((load<u32>(address) & 0xffffff) === TYPOGRAPHIC_MINUS) {
    isNegative = true;
    address += 3;
  } else address += usize(isNegative) | usize(byteAt(address) === PLUS);
  if (radix !== 10) address = inline.always(skipRadixMark(address, radix));

  if ((load<u32>(address) & 0xffffff) === INFINITY_SIGN) {
    numberEnd = address + 3;
    numberDigits = i32(classAt(numberEnd) !== FOREIGN);
    return isNegative ? -Infinity : Infinity;
  }

  const firstDigit = address;
  let mantissa: i64 = 0;
  let exponent = 0;
  for (let words = 0, taken = 8; radix === 10 && taken === 8 && words < 2; words++, address += taken) {
    const word = load<u64>(address);
    taken = inline.always(countLeadingDigits(word));
    if (taken === 0) break;
    mantissa =
      mantissa * i64(load<u32>(WHOLE_POWERS_OF_TEN + 4 * taken)) + inline.always(parseLeadingDigits(word, taken));
  }
  let code = classAt(address);
  let lowWord = u32(mantissa);
  for (; code < BLANK; code = classAt(++address)) {
    lowWord = lowWord * radix + code;
    if (mantissa < MANTISSA_LIMIT) mantissa = mantissa * radix + code;
    else exponent++;
  }
  let digits = i32(address - firstDigit);

  if (code === FOREIGN && radix === 10) {
    lowWord = 0;
    if (byteAt(address) === decimalMark) {
      for (code = classAt(++address); code < BLANK; code = classAt(++address), digits++) {
        if (mantissa >= MANTISSA_LIMIT) continue;
        mantissa = mantissa * 10 + code;
        exponent--;
      }
    }
    if ((byteAt(address) | 32) === LETTER_E) {
      const sign = byteAt(++address);
      address += usize(sign === MINUS) | usize(sign === PLUS);
      if (classAt(address) >= BLANK) digits = 0;
      let power = 0;
      for (code = classAt(address); code < BLANK; code = classAt(++address)) power = min(power * 10 + code, 999);
      exponent += sign === MINUS ? -power : power;
    }
  }

  const magnitude = exponent === 0 ? f64(mantissa) : inline.always(scale(mantissa, radix, exponent));
  numberEnd = address;
  numberLowWord = select<u32>(0 - lowWord, lowWord, isNegative);
  numberDigits = code !== FOREIGN && magnitude <= F64.MAX_VALUE ? digits : 0;
  // The sign is as unpredictable as the capture, so it is set without a branch.
  return reinterpret<f64>(reinterpret<u64>(magnitude) | (u64(isNegative) << 63));
}
