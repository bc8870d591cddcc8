import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import { parsePastedText } from '#core/message/paste/parse';
import { toWorldLink } from '#core/message/text';
import { encodeMessage } from '#core/sender/encode';
import { formatValue, NinetyError, getValueOrThrow } from './error';

/** Text (a link, any URL that holds a message, base64 or hex), bytes, or a decoded message. */
export type MessageSource = string | Uint8Array | ArrayBuffer | Message;

/**
 * Decodes a message. A `Message` is validated and copied.
 * @throws {NinetyError} If `source` is not a complete, valid message.
 */
export function decode(source: MessageSource): Message {
  return getValueOrThrow(decodeMessage(toMessageBytes(source)));
}

/**
 * Encodes a message. `encode(decode(bytes))` equals `bytes`.
 * @throws {NinetyError} If a value is missing or out of range.
 */
export function encode(message: Message): Uint8Array {
  try {
    return encodeMessage(message);
  } catch (error) {
    const reason = error instanceof RangeError ? error.message : 'A field is missing or of the wrong type';
    throw new NinetyError(`Cannot encode the message. ${reason}.`, 'bad-message');
  }
}

/**
 * `ninety://world/…`, which opens in the studio.
 * @throws {NinetyError} As `decode` does.
 */
export function toLink(source: MessageSource): string {
  return toWorldLink(encode(decode(source)));
}

function toMessageBytes(source: MessageSource): Uint8Array {
  if (typeof source === 'string') return getValueOrThrow(parsePastedText(source));
  // Unlike `instanceof`, this accepts typed arrays from another realm.
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (source?.stages) return encode(source);
  throw new NinetyError(
    `The message must be a string, bytes or a result of \`decode\`; got ${formatValue(source)}.`,
    'bad-message',
  );
}
