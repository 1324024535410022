// JavaScript drops the arguments that a function does not take, so `random(1, 10)` or `randomBytes(32, callback)` would
// quietly do something other than was meant. Each check takes a call's first arguments, and names the call as `usage`.
import { NeurandError } from '../error.ts';

/** Whether `map`, `forEach` or `Array.from({ length })` made this call. They add an index, and the list if there is one. */
function isCallback(item: unknown, index: unknown, list: unknown): boolean {
  if (typeof index !== 'number') return false;
  return list === undefined ? item === undefined : typeof list === 'object' && Object.is(Object(list)[index], item);
}

/** Such as the request that a framework passes to whatever makes its ids. Options and lists are not. */
function isInstance(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || 'length' in value) return false;
  return Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) !== null;
}

function refuse(usage: string): never {
  const remedy = 'as a callback, wrap it in an arrow function';
  throw new NeurandError('INVALID_ARGUMENT', `${usage} takes no other arguments; ${remedy}`);
}

/** For a call that has some. */
export function checkNoArguments(usage: string, first: unknown, second: unknown, third: unknown): void {
  if (!isCallback(first, second, third) && !isInstance(first)) refuse(usage);
}

/** Such a draw may be mapped over a list of its arguments. */
export function checkOneArgument(usage: string, first: unknown, second: unknown, third: unknown): void {
  if ((second !== undefined || third !== undefined) && !isCallback(first, second, third)) refuse(usage);
}

/** Such a draw is no callback, since the index would become its second parameter. `Array.from` begins with index 0. */
export function checkTwoArguments(usage: string, first: unknown, second: unknown, third: unknown): void {
  if (third !== undefined || (first === undefined && second === 0)) refuse(usage);
}

export function checkNoMore(usage: string, extra: unknown): void {
  if (extra !== undefined) refuse(usage);
}
