// Scans text captures a block at a time. `selectText` goes first, from `raw` to `text`; one scanner then fills `output`.
export {
  classes,
  lowWords,
  output,
  problem,
  problemAddress,
  problemLine,
  raw,
  text,
  valueLines,
} from './captures/buffers';
export { scanDigits, spareBitCount } from './captures/digits';
export { finishDump, resumeAddress, scanDump } from './captures/dump';
export { scanNumbers } from './captures/numbers';
export { columns, lineCount, remarkCount, selectText, strayCount, strays } from './captures/select';
export { summarize } from './captures/summary';
export { templates } from './captures/templates';
