// The text encodings of a message. parsePastedText parses all of them.

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, '0'));

export function formatHexByte(byte: number): string {
  return HEX_BYTES[byte];
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, formatHexByte).join(' ');
}

export function toBase64url(bytes: Uint8Array): string {
  return bytes.toBase64({ alphabet: 'base64url', omitPadding: true });
}

/** For validated text, such as a vector's or a saved world's: the decoder ignores spaces, padding and spare bits. */
export function decodeBase64url(text: string): Uint8Array {
  return Uint8Array.fromBase64(text, { alphabet: 'base64url' });
}

/** Whether `text` is the one canonical encoding of some bytes, as stored messages must be. */
export function isBase64url(text: string): boolean {
  return /^[\w-]*$/.test(text) && text.length % 4 !== 1 && toBase64url(decodeBase64url(text)) === text;
}

export function toWorldLink(bytes: Uint8Array): string {
  return `ninety://world/${toBase64url(bytes)}`;
}

export function toArrayLiteral(bytes: Uint8Array): string {
  return `[${Array.from(bytes, (byte) => `0x${formatHexByte(byte)}`).join(', ')}]`;
}
