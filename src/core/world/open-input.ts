// Detects and parses a pasted text or an opened file: a message, source text, a saved world, an export, or a glow.
import { hasLink } from '#core/input/link-text';
import { createFailureAt, formatCharacterAt, decodeText } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { isValidMessage } from '#core/message/paste/candidate';
import { scanMessage } from '#core/message/outline';
import { parsePastedText } from '#core/message/paste/parse';
import { formatHexByte } from '#core/message/text';
import type { BinaryExportFormat, InputParseOptions, ParsedInput } from './parsed-input';

/** Detects a Tiled map, or the JSON sidecar of an R16 height map. */
function isTextExport(text: string): boolean {
  return (
    /^\s*\{/.test(text) &&
    /"Ninety message"\s*[:,]|"tilesets"\s*:/.test(text) &&
    !/"(?:formatVersion|stages)"\s*:/.test(text)
  );
}

export async function openText(text: string, options: InputParseOptions): Promise<Result<ParsedInput>> {
  // Loaded on demand, because the parsers and schemas would double the start-up time of `ninety inspect`.
  if (isTextExport(text)) return (await import('./open-export')).openTextExport(text);
  if (/^\s*(?:\/[/*]|\{\s*(?:["'“”„‘«/}]|\w+\s*:))/.test(text)) {
    if (!/\b(?:stages|format|formatVersion)\b\W{0,3}\s*:/i.test(text)) {
      if (/"fold"\s*:/.test(text)) return (await import('./open-glow')).openGlowParameters(text);
      // Other JSON or commented code may hold a link or a list of bytes.
      const embedded = parsePastedText(text);
      if (isValidMessage(embedded)) return createSuccess({ bytes: embedded.value });
    }
    return (await import('./open-document')).openDocument(text, options);
  }
  if (hasLink(text, 'glow') && !hasLink(text, 'world'))
    return (await import('./open-glow')).openGlowLink(text);
  const bytes = parsePastedText(text);
  return bytes.ok ? createSuccess({ bytes: bytes.value }) : bytes;
}

/** The first bytes of each format. */
const SIGNATURES: Record<BinaryExportFormat, string> = {
  png: '\x89PNG',
  glb: 'glTF',
  vox: 'VOX ',
  schem: '\x1f\x8b',
};

const ESCAPE_BYTE = 0x1b;

/** Tab, line feed, vertical tab, form feed and carriage return (9 to 13) occur in text. */
function findControlByte(bytes: Uint8Array): number {
  return bytes.subarray(0, 4096).findIndex((byte) => byte < 9 || (byte > 13 && byte < 32));
}

export async function openFile(bytes: Uint8Array, options: InputParseOptions): Promise<Result<ParsedInput>> {
  const header = String.fromCharCode(...bytes.subarray(0, 4));
  const format = (Object.keys(SIGNATURES) as BinaryExportFormat[]).find((key) =>
    header.startsWith(SIGNATURES[key]),
  );
  const controlIndex = findControlByte(bytes);
  const isBinary = controlIndex >= 0;
  if (format && isBinary) return (await import('./open-export')).openBinaryExport(format, bytes);
  const { version, error: refusal } = scanMessage(bytes);
  if (!refusal || (isBinary && version !== null)) return createSuccess({ bytes });
  const text = decodeText(bytes);
  if (isBinary) {
    // A file that starts with text, or with a terminal's colour code, is text with a control character.
    if (text.ok && (controlIndex >= 4 || bytes[controlIndex] === ESCAPE_BYTE)) {
      const index = text.value.indexOf(String.fromCharCode(bytes[controlIndex]));
      const kind =
        bytes[controlIndex] === ESCAPE_BYTE ? 'begins a terminal colour code' : 'is a control character';
      return createFailureAt(
        'bad-text',
        text.value,
        index,
        `${formatCharacterAt(text.value, index)} ${kind}; expected plain text`,
      );
    }
    const cause = "It is neither UTF-8 text nor a message's raw bytes; if it is text, save it as UTF-8.";
    return createFailure(refusal.code, `${cause} Its first byte is 0x${formatHexByte(bytes[0])}.`, 0);
  }
  // The version bytes are also the UTF-8 lead bytes of letters such as Ł, so text is tried first.
  if (text.ok) return openText(text.value, options);
  if (format) return (await import('./open-export')).openBinaryExport(format, bytes);
  return version === null ? text : createSuccess({ bytes });
}
