// Token and PEM files, as editors and shells save them.

/** Windows PowerShell's `>` writes UTF-16. */
export function decodeText(contents: Uint8Array): string {
  return new TextDecoder(contents[0] === 0xff ? 'utf-16le' : 'utf-8').decode(contents);
}

/** OpenSSL passes over a certificate that is indented or follows a stray BOM, and rejects blank lines and joined files. */
export function tidyPem(contents: Uint8Array | string): string {
  const text = typeof contents === 'string' ? contents : decodeText(contents);
  const lines = text.split(/[\r\n]|(?=-----BEGIN )/).map((line) => line.trim());
  return `${lines.filter(Boolean).join('\n')}\n`;
}
