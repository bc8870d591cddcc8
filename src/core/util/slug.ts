const MAX_SLUG_LENGTH = 40;

/**
 * A file name prefix of letters, digits and hyphens. Callers add a suffix, which also avoids
 * the names that Windows reserves.
 */
export function slugifyName(name: string): string {
  const words = name
    .toLowerCase()
    .normalize('NFC')
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ['world'];
  return Array.from(words.join('-')).slice(0, MAX_SLUG_LENGTH).join('').replace(/-$/, '');
}
