// Formats counts and untrusted text for messages.

/** Control characters, bidirectional overrides, and the line and paragraph separators. */
const UNSAFE_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** "1 stage" or "1,000 stages". */
export function pluralize(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Makes text safe to print on one line of a terminal. Uses JSON's escapes, so a JSON string keeps its value. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    UNSAFE_CHARACTERS,
    (character) => SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** "a", "a or b", or "a, b or c". */
export function joinAlternatives(items: readonly string[]): string {
  return items.length <= 1 ? items.join('') : `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`;
}
