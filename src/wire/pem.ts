/** OpenSSL passes over a certificate that is indented or follows a stray BOM, and rejects blank lines and joined files. */
export function tidyPem(contents: Uint8Array | string): string {
  const text = typeof contents === 'string' ? contents : new TextDecoder().decode(contents);
  const lines = text.split(/[\r\n]|(?=-----BEGIN )/).map((line) => line.trim());
  return `${lines.filter(Boolean).join('\n')}\n`;
}
