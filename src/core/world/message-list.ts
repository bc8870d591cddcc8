// A text file with one message or glow link on each line.
import { readGlowLink } from '#core/glow/link';
import { hasLink } from '#core/input/link-text';
import { decodeText } from '#core/input/text';
import { isValidMessage } from '#core/message/paste/candidate';
import { parsePastedText } from '#core/message/paste/parse';

export interface ListLine {
  /** One-based. */
  readonly lineNumber: number;
  readonly text: string;
}

const SAMPLE_LINE_COUNT = 50;

function isListEntry({ text }: ListLine): boolean {
  return isValidMessage(parsePastedText(text)) || readGlowLink(text).ok;
}

/** Returns the lines other than blank ones and `#` comments, or null if the file is not a list. */
export function splitMessageList(bytes: Uint8Array): ListLine[] | null {
  const decoded = decodeText(bytes);
  if (!decoded.ok || /^\s*[{/]/.test(decoded.value)) return null;
  const { value: text } = decoded;
  const iterateLines = (): IteratorObject<ListLine> =>
    text
      .matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)
      .map((match, index) => ({ lineNumber: index + 1, text: match[1].trim() }))
      .filter((line) => /^[^#]/.test(line.text));
  const entryCount = iterateLines().take(SAMPLE_LINE_COUNT).filter(isListEntry).toArray().length;
  if (entryCount === 0) return null;
  // One message may occur on several lines, as in a mail that quotes it.
  const singleMessage = parsePastedText(text);
  const hasMultipleEntries = hasLink(text, 'glow')
    ? entryCount > 1 &&
      (singleMessage.ok || !readGlowLink(text).ok || singleMessage.error.code === 'many-messages')
    : singleMessage.ok
      ? entryCount > 1 && !isValidMessage(singleMessage)
      : singleMessage.error.code === 'many-messages';
  return hasMultipleEntries ? iterateLines().toArray() : null;
}
