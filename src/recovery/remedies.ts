import type { Language } from '../sources/classic/methods.ts';

const SAFE_CALLS: Record<Language, string> = {
  JavaScript: 'crypto.randomInt, crypto.randomUUID or crypto.getRandomValues',
  Python: 'the secrets module',
  Java: 'java.security.SecureRandom',
  C: 'getrandom, arc4random_uniform or BCryptGenRandom',
  'C++': "the system's getrandom or BCryptGenRandom",
  PHP: 'random_int or random_bytes',
};

/** A sentence on what to use instead. Without languages, the program could be in any. */
export function remedyFor(languages: Language[]): string {
  const named = languages.length > 0 ? languages : (['JavaScript', 'Python', 'Java', 'C'] as const);
  const calls = named.map((language) => `in ${language}, ${SAFE_CALLS[language]}`);
  return `Draw codes, tokens and keys from a cryptographic generator: ${calls.join('; ')}.`;
}
