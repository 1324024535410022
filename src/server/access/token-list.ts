export function isToken(text: string): boolean {
  return /^[!-~]{16,4096}$/.test(text);
}

/** One token a line, or several with commas between; `#` starts a comment. */
export function parseTokenList(contents: Uint8Array): { tokens: string[]; badLine?: number } {
  // Windows PowerShell's `>` writes UTF-16.
  const lines = new TextDecoder(contents[0] === 0xff ? 'utf-16le' : 'utf-8')
    .decode(contents)
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .replace(/(^|\s)#.*/, '')
        .split(',')
        .map((entry) => entry.trim())
        .filter(Boolean),
    );
  const badIndex = lines.findIndex((line) => !line.every(isToken));
  return { tokens: lines.flat().filter(isToken), badLine: badIndex === -1 ? undefined : badIndex + 1 };
}
