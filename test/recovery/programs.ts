// Runs real runtimes under fresh seeds, and returns what they print. Each list starts at a random place in the stream.
import { execFileSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** How many values each list has beyond its count, for predictions to be held against. */
export const FUTURE = 70;

const seed = () => randomInt(1, 2 ** 31 - 1);
const skip = () => randomInt(2000);
const output = (program, args) => execFileSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 26 });

/** `forms` are [expression, count] pairs, and `loop` writes the code that prints one of them. */
function lists(forms, loop, run) {
  const code = forms.map(([expression, count]) => loop(expression, count + FUTURE)).join('\n');
  const lines = run(code).trim().split('\n');
  return forms.map(([, count]) => lines.splice(0, count + FUTURE));
}

function inFile(name, text, run) {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  try {
    writeFileSync(join(folder, name), text);
    return run(join(folder, name), folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const node = (forms, program = process.execPath) =>
  lists(
    forms,
    (value, count) =>
      `for (let i = 0; i < ${skip()}; i++) Math.random(); for (let i = 0; i < ${count}; i++) console.log(String(${value}));`,
    (code) => output(program, ['-e', `const pick = (from) => from[Math.floor(Math.random() * from.length)];\n${code}`]),
  );

export const python = (forms, imports = '') =>
  lists(
    forms,
    (value, count) => `for i in range(${skip()}): getrandbits(32)\nfor i in range(${count}): print(${value})`,
    (code) => output('python3', ['-c', `from random import *\nimport string, uuid\n${imports}\n${code}`]),
  );

/** glibc's own `rand()`, called through Python. */
export const glibc = (forms) =>
  python(
    forms,
    `import ctypes; c = ctypes.CDLL("libc.so.6"); rand = c.rand; c.srand(${seed()})\nfor i in range(${skip()}): rand()`,
  );

export const php = (forms) =>
  lists(
    forms,
    (value, count) =>
      `for ($i = 0; $i < ${skip()}; $i++) mt_rand(); for ($i = 0; $i < ${count}; $i++) echo ${value}, "\\n";`,
    (code) => output('php', ['-r', code]),
  );

export const java = (forms) =>
  lists(
    forms,
    (value, count) => `r.ints(${skip()}).sum(); for (int i = 0; i < ${count}; i++) System.out.println(${value});`,
    (code) =>
      inFile(
        'Main.java',
        `class Main { public static void main(String[] a) { var r = new java.util.Random(); var s = new java.util.SplittableRandom(${seed()}); ${code} } }`,
        (file) => output('java', ['-XX:TieredStopAtLevel=1', file]),
      ),
  );

export const cpp = (forms) =>
  lists(
    forms,
    (value, count) => `mt.discard(${skip()}); for (int i = 0; i < ${count}; i++) cout << (${value}) << "\\n";`,
    (code) =>
      inFile(
        'main.cc',
        `#include <iostream>\n#include <random>\nusing namespace std; int main() { mt19937 mt(${seed()}); minstd_rand minstd(${seed()}); default_random_engine plain(${seed()}); ${code} }`,
        (file, folder) => {
          output('g++', [file, '-o', join(folder, 'main')]);
          return output(join(folder, 'main'), []);
        },
      ),
  );
