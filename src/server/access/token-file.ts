import type { NeurandError } from '../../core/error.ts';
import { decodeText } from '../../files/text.ts';
import { SecretFile } from './secret-file.ts';

export const TOKEN_RULE = 'a token is 16 to 4,096 ASCII characters without spaces, as from `openssl rand -hex 32`';

export function isToken(text: string): boolean {
  return /^[!-~]{16,4096}$/.test(text);
}

/** One token a line, or several with commas between; `#` starts a comment. */
export class TokenFile extends SecretFile {
  constructor(path: string) {
    super('--token-file', path);
  }

  /** The good tokens, even if there is a problem too. */
  parse({ mayBeEmpty = false }: { mayBeEmpty?: boolean } = {}): { tokens: string[]; problem?: NeurandError } {
    const lines = decodeText(this.contents)
      .split(/\r\n?|\n/)
      .map((line) =>
        line
          .replace(/(^|\s)#.*/, '')
          .split(',')
          .map((entry) => entry.trim())
          .filter(Boolean),
      );
    const tokens = lines.flat().filter(isToken);
    const badLine = 1 + lines.findIndex((line) => !line.every(isToken));
    if (badLine > 0) return { tokens, problem: this.problem(`has no token on line ${badLine}: ${TOKEN_RULE}`) };
    return tokens.length > 0 || mayBeEmpty ? { tokens } : { tokens, problem: this.problem('holds no token') };
  }
}
