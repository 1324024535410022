// Numbers that the kernel and its caller agree on. Both compilers read this file.

export const BLOCK_BYTES = 1 << 18;
/** A block of digits holds the most values. */
export const MOST_VALUES = BLOCK_BYTES + 1;
/** The most that a dump's `*` may stand for. One damaged digit of an offset could otherwise ask for exabytes. */
export const MOST_REPEATED_BYTES = 1 << 26;

// A character's class. Those below BLANK are the values of digits.
export const BLANK = 64;
export const LINE_END = 65;
export const COMMA = 66;
export const PADDING = 67;
export const FOREIGN = 255;

// Where a run of digits may end.
export const ENDS_ANYWHERE = 0;
export const ENDS_ON_BYTE = 1;
export const ENDS_UNPADDED = 2;

// A template is text in which ANY_WORD stands for a run of letters and digits, and a space for any blanks, or none.
// Each slot holds a list of templates, each ended by a zero, and then an empty one.
export const ANY_WORD = 1;
/** One blank that must be there. */
export const SOME_BLANK = 2;
export const SLOT_BYTES = 1024;
export const REMARK_SLOT = 0;
export const NOT_REMARK_SLOT = 1;
export const LINE_PREFIX_SLOT = 2;
export const CELL_PREFIX_SLOT = 3;

export const MOST_COLUMNS = 256;

// What shows that a line holds something other than samples, such as a status message.
export const STRAY_NEVER = 0;
/** A letter that no number has. */
export const STRAY_IF_LETTER = 1;
/** Such a letter among its first two characters. */
export const STRAY_IF_OPENING_LETTER = 2;
export const STRAY_IF_BLANK = 3;

// Why a scan stopped, or a line was set aside.
export const BAD_VALUE = 0;
export const MISSING_VALUE = 1;
export const EXTRA_VALUE = 2;
export const PARTIAL_BYTE = 3;
export const WRONG_WIDTH = 4;
export const WRONG_PREFIX = 5;
export const WRONG_FIELD_COUNT = 6;
export const WRONG_OFFSET = 7;
export const LONG_LINE = 8;
export const STRAY_ROW = 9;
export const LONG_REPEAT = 10;
