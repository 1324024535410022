import { BlockList, isIP } from 'node:net';

const loopback: BlockList = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

export function isLoopbackAddress(address: string): boolean {
  return loopback.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Whether a Host header or an authority names this machine in a way that no outside DNS record can. Any port will do, for tunnels. */
export function isLoopbackAuthority(authority: string): boolean {
  return /^(localhost\.?|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i.test(authority);
}
