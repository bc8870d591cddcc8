// Opens the two kinds of JSON that contain a message: a saved world, and source text.
import { MAX_SOURCE_DRAFT_LENGTH } from '#core/input/limits';
import { createSuccess, type Result } from '#core/input/result';
import { decodeBase64url } from '#core/message/text';
import { encodeMessage } from '#core/sender/encode';
import { removeVocabulary } from '#core/sender/source/patch';
import { formatDiagnostics, parseSource } from '#core/sender/source/parse';
import type { InputParseOptions, ParsedInput } from './parsed-input';
import { parseWorldText } from './stored-world';

export function openDocument(
  text: string,
  { names, allowsDrafts: drafts }: InputParseOptions,
): Result<ParsedInput> {
  if (!/"(?:ninety-world|formatVersion)"/.test(text) || /^\s*\//.test(text)) {
    const source = text.replace(/\r\n?/g, '\n');
    const { message, warnings: notices, tree, vocabulary } = parseSource(text, names);
    if (message.ok) {
      return createSuccess({
        bytes: encodeMessage(message.value),
        source: vocabulary && tree ? removeVocabulary(text, tree).replace(/\r\n?/g, '\n') : source,
        vocabulary,
        notices: formatDiagnostics(text, notices),
      });
    }
    return drafts && text.length <= MAX_SOURCE_DRAFT_LENGTH && text.includes('"stages"')
      ? createSuccess({ bytes: new Uint8Array(), source })
      : message;
  }
  const world = parseWorldText(text);
  if (!world.ok) return world;
  return createSuccess({ bytes: decodeBase64url(world.value.message ?? ''), world: world.value });
}
