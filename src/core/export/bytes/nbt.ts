// Encoders for the subset of Minecraft's NBT (named binary tags) that a schematic uses.
import { encodeBigEndian, concatParts } from './parts';

export const NbtTagType = { end: 0, short: 2, int: 3, bytes: 7, string: 8, compound: 10, ints: 11 } as const;
export const MAX_NBT_STRING_BYTES = 65_535;

/** Java's modified UTF-8 encodes each surrogate separately, and U+0000 as two bytes. */
function encodeModifiedUtf8(text: string): Uint8Array {
  const bytes = text.split('').flatMap((character) => {
    const codeUnit = character.charCodeAt(0);
    if (codeUnit > 0 && codeUnit < 0x80) return [codeUnit];
    const lastByte = 0x80 | (codeUnit & 63);
    return codeUnit < 0x800
      ? [0xc0 | (codeUnit >> 6), lastByte]
      : [0xe0 | (codeUnit >> 12), 0x80 | ((codeUnit >> 6) & 63), lastByte];
  });
  return concatParts(encodeBigEndian(2, bytes.length), Uint8Array.from(bytes));
}

export function encodeTag(type: number, name: string, ...payload: Uint8Array[]): Uint8Array {
  return concatParts(Uint8Array.of(type), encodeModifiedUtf8(name), ...payload);
}

export const END_TAG = Uint8Array.of(NbtTagType.end);

export const encodeShortTag = (name: string, value: number): Uint8Array =>
  encodeTag(NbtTagType.short, name, encodeBigEndian(2, value));
export const encodeIntTag = (name: string, value: number): Uint8Array =>
  encodeTag(NbtTagType.int, name, encodeBigEndian(4, value));
export const encodeStringTag = (name: string, text: string): Uint8Array =>
  encodeTag(NbtTagType.string, name, encodeModifiedUtf8(text));
export const encodeCompoundTag = (name: string, tags: Uint8Array[]): Uint8Array =>
  encodeTag(NbtTagType.compound, name, ...tags, END_TAG);
/** The caller writes `length` bytes after this header. */
export const encodeByteArrayHeader = (name: string, length: number): Uint8Array =>
  encodeTag(NbtTagType.bytes, name, encodeBigEndian(4, length));
