// Runs of digits that spell a stream: hex, base64, and (with 8 bits a digit) one sample a digit.
import { classAt, fail, output, skipRadixMark, text } from './buffers';
import { BAD_VALUE, BLANK, ENDS_ANYWHERE, ENDS_UNPADDED, FOREIGN, LINE_END, PADDING, PARTIAL_BYTE } from './codes';

const BACKSLASH_X: u16 = 0x785c;

/** The bits that wait for the rest of their byte. */
export let spareBitCount: i32 = 0;
let spareBits: u32 = 0;

/** Returns the number of bytes in `output`. Runs that end at or after `finalOffset` close the capture, and may be cut short. */
export function scanDigits(length: i32, radix: u32, bitsPerDigit: i32, ending: i32, finalOffset: i32): i32 {
  const end = text + length;
  let held = spareBits;
  let heldCount = spareBitCount;
  let target = output;
  let line = 0;

  for (let address = text; address < end; address++) {
    const start = address;
    address = inline.always(skipRadixMark(address, radix));
    let code = classAt(address);
    for (; code < BLANK; code = classAt(++address)) {
      held = (held << bitsPerDigit) | code;
      heldCount += bitsPerDigit;
      store<u8>(target, held >> (heldCount & 7));
      target += heldCount >> 3;
      heldCount &= 7;
    }
    // The block may stop in the middle of a long run.
    if (address === end) break;
    if (code === FOREIGN) {
      if (radix !== 16 || load<u16>(address) !== BACKSLASH_X) return fail(BAD_VALUE, line, address);
      address++;
    }
    if (heldCount !== 0) {
      const isFinal = address >= text + finalOffset;
      // Base64 fills its last digit up with fewer than 6 zeros.
      const isFilling = heldCount < bitsPerDigit && (held & ((1 << heldCount) - 1)) === 0;
      if (isFilling && (code === PADDING || ending === ENDS_UNPADDED || isFinal)) heldCount = 0;
      else if (code === PADDING || (ending !== ENDS_ANYWHERE && !isFinal)) return fail(PARTIAL_BYTE, line, start);
    }
    line += i32(code === LINE_END);
  }

  spareBits = held;
  spareBitCount = heldCount;
  return i32(target - output);
}
