/** `address` is an IP address. */
export function isLoopbackAddress(address: string): boolean {
  return address.startsWith('127.') || address === '::1';
}

/** Whether a Host header or an authority names this machine in a way that no outside DNS record can. Any port will do, for tunnels. */
export function isLoopbackAuthority(authority: string): boolean {
  return /^(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i.test(authority);
}
