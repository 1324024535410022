/** Compiles `body` for one contender alone, as in a program. A loop that contenders shared would time its own dispatch. */
export function ownLoop<Result>(name: string, body: string, values: Record<string, unknown>): () => Result {
  return new Function(...Object.keys(values), `return () => { ${body} } // ${name}`)(...Object.values(values));
}
