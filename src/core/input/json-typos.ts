// Detects the JSON syntax errors that word processors, locales and other languages cause, so that an error can name them.
import { formatCharacterAt } from './text';

export interface JsonTypo {
  readonly offset: number;
  readonly length: number;
  readonly message: string;
  /** Valid JSON of the same length. */
  readonly correction: string;
}

/** Valid strings and comments are matched too, so that their contents are skipped. */
const TOKEN = new RegExp(
  [
    /(?<quoted>[“”„‘’«][^"“”‘’»\n]{0,200}["“”‘’»]|'[^'\n]{0,200}'|"[^"“”\n]{0,200}[“”](?=\s{0,9}[:,}\]])(?![^"\n]{0,2000}"\s{0,9}[,}\]\r\n]))/,
    /"[^"\\\n]*(?:\\.[^"\\\n]*){0,20000}"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/,
    /(?<=:\s{0,9}[-−–]?)(?<decimal>\d{1,20},\d{1,20})/,
    /(?<minus>[−–])(?=\d)/,
    /(?<space>[^\S \t\r\n])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export function* findJsonTypos(text: string): Generator<JsonTypo, undefined> {
  for (const { 0: token, index: offset, groups = {} } of text.matchAll(TOKEN)) {
    const span = { offset, length: token.length };
    if (groups.quoted) {
      const kind = token[0] === "'" ? 'single quotes' : 'typographic quotes';
      const cause = `a string is in ${kind}; expected straight double quotes (")`;
      yield { ...span, message: cause, correction: `"${token.slice(1, -1).replace(/["\\]/g, ' ')}"` };
    } else if (groups.decimal) {
      const correction = token.replace(',', '.');
      yield { ...span, message: `${token} has a decimal comma; expected ${correction}`, correction };
    } else if (groups.minus) {
      yield { ...span, message: `“${token}” is a typographic minus sign; expected "-"`, correction: '-' };
    } else if (groups.space) {
      yield {
        ...span,
        message: `${formatCharacterAt(token, 0)} is a special space; expected U+0020`,
        correction: ' ',
      };
    }
  }
}

/** `typos` are in text order. */
export function fixJsonTypos(text: string, typos: readonly JsonTypo[]): string {
  let corrected = '';
  for (const { offset, correction } of typos) corrected += text.slice(corrected.length, offset) + correction;
  return corrected + text.slice(corrected.length);
}
