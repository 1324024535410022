import { decodeText } from '../../../sdk/text-files.ts';

export const TOKEN_RULE = 'a token is 16 to 4,096 ASCII characters without spaces, as from `openssl rand -hex 32`';

export function isToken(text: string): boolean {
  return /^[!-~]{16,4096}$/.test(text);
}

/** One token a line, or several with commas between; `#` starts a comment. */
export function parseTokenList(contents: Uint8Array): { tokens: string[]; badLine?: number } {
  const lines = decodeText(contents)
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
