// Matches the start of a line or a cell against templates, which codes.ts describes.
import { byteAt, isBlank, isDigit, LETTER_A, SPACE, skipBlanks } from './buffers';
import { ANY_WORD, SLOT_BYTES, SOME_BLANK } from './codes';

export const templates: usize = heap.alloc(4 * SLOT_BYTES);

function isInWord(byte: u32): bool {
  return isDigit(byte) || (byte | 32) - LETTER_A < 26;
}

/** The end of the first match among a slot's templates, or 0. */
export function matchTemplates(slot: i32, start: usize): usize {
  for (let template = templates + slot * SLOT_BYTES; byteAt(template) !== 0; template++) {
    let address = start;
    for (; byteAt(template) !== 0; template++) {
      const wanted = byteAt(template);
      if (wanted === SPACE) address = inline.always(skipBlanks(address));
      else if (wanted === ANY_WORD && isInWord(byteAt(address)))
        while (inline.always(isInWord(byteAt(address)))) address++;
      else if (wanted === byteAt(address) || (wanted === SOME_BLANK && isBlank(byteAt(address)))) address++;
      else break;
    }
    if (byteAt(template) === 0) return address;
    while (byteAt(template) !== 0) template++;
  }
  return 0;
}

export function hasTemplates(slot: i32): bool {
  return byteAt(templates + slot * SLOT_BYTES) !== 0;
}

/** Marks in a table of 256 the bytes with which a slot's templates open. */
export function markOpenings(slot: i32, table: usize): void {
  for (let template = templates + slot * SLOT_BYTES; byteAt(template) !== 0; template++) {
    store<u8>(table + byteAt(template), 1);
    while (byteAt(template) !== 0) template++;
  }
}
