// Files that would pass for a capture, and a compressed one for a good one. Each is refused by name.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: signatures are bytes.
import { badCapture } from '../reading.ts';
import type { Container } from './container.ts';

const UNPACK = 'Unpack it first';
const TO_WAV = 'Convert it to WAV, as sox does';
const TO_UTF8 = 'Save it as UTF-8';

const KINDS: [kind: string, signature: RegExp, remedy: string][] = [
  ['a gzip file within a gzip file', /^\x1f\x8b\x08[\0-\x1f]/, UNPACK],
  ['a zip, Excel or NumPy .npz file', /^PK\x03\x04/, `${UNPACK}, or save a sheet as CSV`],
  ['an Excel .xls file', /^\xd0\xcf\x11\xe0\xa1\xb1/, 'Save the sheet as CSV'],
  ['an xz file', /^\xfd7zXZ\0/, UNPACK],
  ['a Zstandard file', /^\x28\xb5\x2f\xfd/, UNPACK],
  ['a bzip2 file', /^BZh\d1AY/, UNPACK],
  ['a 7-Zip file', /^7z\xbc\xaf\x27\x1c/, UNPACK],
  ['a tar file', /^.{257}ustar/s, UNPACK],
  ['a MATLAB file', /^(MATLAB \d\.\d MAT-file|Octave-1-[LB])/, 'Save the variable with writematrix or fwrite'],
  ['an HDF5 file', /^\x89HDF\r\n/, 'Save the data set with numpy.save'],
  ['a Parquet file', /^PAR1\x15/, 'Save the table as CSV'],
  ['a LabVIEW TDMS file', /^TDSm/, 'Export the channel as CSV'],
  ['a FLAC file', /^fLaC/, TO_WAV],
  ['an AIFF file', /^FORM.{4}AIF[FC]/s, TO_WAV],
  ['UTF-32 text', /^(\xff\xfe\0\0|\0\0\xfe\xff)(\0*[\t\n\r -~]\0+){4}/, TO_UTF8],
  // A converter's 16-bit words can look the same, so this is not guessed at.
  [
    'UTF-16 text without a byte-order mark',
    /^\0?([\t\n\r -~]\0){32}/,
    `${TO_UTF8}, or give --format u16le or u16be if these are 16-bit samples`,
  ],
];

export const REFUSED: Container[] = KINDS.map(([kind, signature, remedy]) => ({
  signature,
  read: (): Promise<never> => Promise.reject(badCapture(`this seems to be ${kind}. ${remedy}`)),
}));
