// Sections 5.1.2 to 5.1.6: runs of equal marks.

export let longestRun: i32 = 0;
export let setMarks: i32 = 0;

function longestStretchOfOnes(word: u64): i32 {
  let length = 0;
  for (let rest = word; rest !== 0; rest &= rest << 1) length++;
  return length;
}

/** Returns the number of runs, and sets `longestRun` and `setMarks`. */
export function countRuns(marks: usize, length: i32): i32 {
  let runs = 0;
  let longest = 0;
  let set = 0;
  let runStart = 0;
  let markBefore = ~load<u64>(marks) & 1;
  for (let start = 0; start < length; start += 64) {
    const inRange = u64.MAX_VALUE >> max(0, start + 64 - length);
    const word = load<u64>(marks + (start >> 3));
    const runStarts = (word ^ ((word << 1) | markBefore)) & inRange;
    markBefore = word >> 63;
    set += <i32>popcnt(word & inRange);
    if (runStarts === 0) continue;
    runs += <i32>popcnt(runStarts);
    longest = max(longest, start + <i32>ctz(runStarts) - runStart);
    // A run that starts in this word is one longer than the stretch of marks that continue it.
    longest = max(longest, 1 + longestStretchOfOnes(~runStarts & inRange));
    runStart = start + 63 - <i32>clz(runStarts);
  }
  longestRun = max(longest, length - runStart);
  setMarks = set;
  return runs;
}
