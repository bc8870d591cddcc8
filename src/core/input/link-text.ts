// Reverses the escaping that chat, mail, HTML and redirects apply to a world link or a glow link.
import { MAX_LINK_TEXT_LENGTH } from './limits';

/** A redirect inside a mail filter's redirect encodes a link more than once. */
const MAX_ENCODING_DEPTH = 4;

const ASCII_ESCAPE = /%([2-7][0-9a-f])|&#x([2-7][0-9a-f]);|&#(\d{2,3});|&amp;/gi;
/** Soft hyphens, zero-width characters, <wbr>, quoted-printable line continuations, Markdown and JSON escapes. */
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060]|<wbr ?\/?>|(?<=^.{75})=\r?\n|\\(?=[_/+-])/gim;
const QUOTE_PREFIX = /^[ \t]{0,8}>[> \t]*/gm;

function decodeEscape(_: string, percent?: string, hex?: string, decimal?: string): string {
  const digits = percent ?? hex;
  if (digits) return String.fromCharCode(parseInt(digits, 16));
  return decimal ? String.fromCharCode(Number(decimal)) : '&';
}

/** Line breaks stay, because only the payload's parser can distinguish a wrapped link from the words after it. */
export function unescapeLinkText(text: string): string {
  let unescaped = text;
  for (let depth = 0, length = Infinity; depth < MAX_ENCODING_DEPTH && unescaped.length < length; depth++) {
    length = unescaped.length;
    unescaped = unescaped.replace(ASCII_ESCAPE, decodeEscape);
  }
  return unescaped
    .replace(INVISIBLE, '')
    .replace(/<br ?\/?>\s*|&gt;(?= )/gi, (markup) => (markup[0] === '&' ? '>' : '\n'))
    .replace(QUOTE_PREFIX, '');
}

export function hasLink(text: string, host: 'world' | 'glow'): boolean {
  return (
    text.length <= MAX_LINK_TEXT_LENGTH &&
    /ninety/i.test(text) &&
    new RegExp(`ninety://${host}/`, 'i').test(unescapeLinkText(text))
  );
}
