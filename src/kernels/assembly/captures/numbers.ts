// Lists of numbers. Short unsigned integers are the most work for their length, so they take the shortest path.
// biome-ignore-all lint/correctness/noPrecisionLoss: AssemblyScript reads these literals as 64-bit integers.
import { byteAt, classAt, fail, lowWords, output, text, valueLines, ZERO } from './buffers';
import { BAD_VALUE, BLANK, COMMA, EXTRA_VALUE, FOREIGN, LINE_END, MISSING_VALUE, WRONG_WIDTH } from './codes';
import {
  countLeadingDigits,
  numberDigits,
  numberEnd,
  numberLowWord,
  parseLeadingDigits,
  parseNumber,
} from './parse-number';

function storeAsDoubles(target: usize, integers: v128): void {
  v128.store(target, f64x2.convert_low_i32x4_s(integers));
  v128.store(target, f64x2.convert_low_i32x4_s(i64x2.shuffle(integers, integers, 1, 1)), 16);
}

/** Bits and dice have a value for every two characters. Takes up to 8 that each end in `separator`, and counts them. */
function takeSingleDigits(address: usize, separator: u32, count: i32, line: i32, lineStep: i32): i32 {
  const digits = i16x8.sub(v128.load(address), i16x8.splat(i16((separator << 8) | ZERO)));
  storeAsDoubles(output + 8 * count, i32x4.extend_low_i16x8_u(digits));
  storeAsDoubles(output + 8 * count + 32, i32x4.extend_high_i16x8_u(digits));
  const lines = i32x4.add(i32x4.splat(line), v128.and(i32x4(0, 1, 2, 3), i32x4.splat(-lineStep)));
  v128.store(valueLines + 4 * count, lines);
  v128.store(valueLines + 4 * count, i32x4.add(lines, i32x4.splat(4 * lineStep)), 16);
  return ctz(~i16x8.bitmask(i16x8.lt_u(digits, i16x8.splat(10))));
}

/** Returns the number of doubles in `output`. A `digitCount` of 0 allows numbers of any length. */
export function scanNumbers(length: i32, radix: u32, decimalMark: u32, isOnePerLine: bool, digitCount: i32): i32 {
  const end = text + length;
  let count = 0;
  let line = 0;
  // Since the last value of this line; far below zero before its first.
  let commaCount = I32.MIN_VALUE;
  const mostCommas = isOnePerLine ? -1 : 1;

  for (let address = text; address < end; ) {
    const start = address;
    const word = load<u64>(address);
    let digits = inline.always(countLeadingDigits(word));
    let code = classAt(address + digits);
    const endsThere = u32(code - BLANK) < u32(FOREIGN - BLANK);
    if (!endsThere || digits > 0) {
      if (endsThere && radix === 10) {
        store<f64>(output + 8 * count, f64(i32(inline.always(parseLeadingDigits(word, digits)))));
        address += digits;
      } else {
        store<f64>(output + 8 * count, parseNumber(address, radix, decimalMark));
        store<u32>(lowWords + 4 * count, numberLowWord);
        address = numberEnd;
        digits = numberDigits;
        code = classAt(address);
        if (digits === 0) return fail(BAD_VALUE, line, start);
        if (digitCount !== 0 && digits !== digitCount) return fail(WRONG_WIDTH, line, start);
      }
      if (commaCount > mostCommas) return fail(isOnePerLine ? EXTRA_VALUE : MISSING_VALUE, line, start);
      store<u32>(valueLines + 4 * count++, line);
      commaCount = 0;
    }
    const lineStep = i32(code === LINE_END);
    line += lineStep;
    commaCount = select<i32>(I32.MIN_VALUE, commaCount + i32(code === COMMA), lineStep);
    address++;

    // A lone single digit is unpredictable and a run is not, so the test looks three values ahead.
    const separators = word & 0xff00ff00ff00ff00;
    if (
      separators !== u64(byteAt(start + 1)) * 0x0100010001000100 ||
      address - start !== 2 ||
      radix !== 10 ||
      commaCount > mostCommas
    )
      continue;
    for (let taken = 8; taken === 8 && address + 16 <= end; ) {
      taken = inline.always(takeSingleDigits(address, byteAt(start + 1), count, line, lineStep));
      // A branch, so that the next load need not wait for this count.
      if (taken === 8) address += 16;
      else address += 2 * taken;
      count += taken;
      line += taken * lineStep;
    }
  }
  return count;
}
