import * as codes from '../../../../kernels/assembly/captures/codes.ts';
import { counted } from '../../../figures.ts';
import { quoted } from '../../quoted.ts';
import type { Table } from '../fields/table.ts';

/** Words one of the kernel's problems. `rest` is the line from where it was found. */
export function explain(problem: number, rest: string, expected: string, table: Table | undefined): string {
  const shown = quoted(rest);
  switch (problem) {
    case codes.BAD_VALUE:
      return `expected ${expected}, found ${shown}`;
    case codes.MISSING_VALUE:
      return table
        ? `column ${table.columns.map((column) => column + 1).join(' or ')} is empty in ${shown}`
        : `a value is missing before ${shown}`;
    case codes.EXTRA_VALUE:
      return `${shown} follows the value, where other lines hold only one`;
    case codes.PARTIAL_BYTE:
      return `a digit is missing or extra, since ${shown} does not end on a whole byte`;
    case codes.WRONG_WIDTH:
      return `${shown} differs in width from the other values`;
    case codes.WRONG_PREFIX:
      return `${shown} is not labelled as the other lines are`;
    case codes.WRONG_FIELD_COUNT:
      return `${shown} does not have the ${counted(table?.leastFields ?? 0, 'field')} of the other rows`;
    case codes.STRAY_ROW:
      return `${shown} does not open with a number as the other rows do; remove it if it holds no sample`;
    case codes.WRONG_OFFSET:
      return rest.includes('\0')
        ? 'the dump ends in "*", with no offset to say how often the row repeats'
        : `the offset of ${shown} does not match the bytes before it, so some are missing or extra`;
    case codes.LONG_REPEAT:
      return `the "*" above ${shown} stands for over ${codes.MOST_REPEATED_BYTES / 2 ** 20} MiB of one row, so the offset is damaged or the source is stuck`;
    default:
      return `a row or a remark is longer than ${codes.BLOCK_BYTES / 1024} KiB`;
  }
}
