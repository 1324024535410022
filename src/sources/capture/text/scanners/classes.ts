import { BLANK, COMMA, FOREIGN, LINE_END } from '../../../../kernels/assembly/captures/codes.ts';
import type { FieldScanner } from './field-scanner.ts';

/** Brackets and quotes let JSON, C and Python lists through; Ctrl-Z ends a DOS file. */
export const BLANKS = ' \t\f\x1a;|"\'[]{}';
export const RADIX_NAMES: Record<number, string> = { 2: 'binary', 8: 'octal', 10: 'decimal', 16: 'hex', 64: 'base64' };

/** Tells the kernel what each character is: a digit of `radix`, a blank, or what `others` say. */
export function setClasses(
  { kernel, memory }: FieldScanner,
  radix: number,
  others: [characters: string, code: number][] = [],
): void {
  const classes = memory.subarray(kernel.classes.value, kernel.classes.value + 256).fill(FOREIGN);
  const digits = Array.from({ length: radix }, (_, digit): [string, number] => [
    digit.toString(radix) + digit.toString(radix).toUpperCase(),
    digit,
  ]);
  for (const [characters, code] of [
    [BLANKS, BLANK],
    ['\n', LINE_END],
    [',', COMMA],
    ...digits,
    ...others,
  ] as typeof others) {
    for (const character of characters) classes[character.charCodeAt(0)] = code;
  }
}
