// Resolves a MESSAGE argument to bytes, a name and a vocabulary.
import { existsSync, statSync } from 'node:fs';
import { parse } from 'node:path';
import { sha256 } from '@noble/hashes/sha2.js';
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { isVersion } from '#core/message/model';
import { scanMessage } from '#core/message/outline';
import { REFERENCE_WORLDS } from '#core/message/reference-worlds';
import { DEFAULT_VOCABULARY, getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import { openFile, openText } from '#core/world/open-input';
import type { ParsedInput } from '#core/world/parsed-input';
import type { WorldDocument } from '#core/world/schema';
import { escapeControlCharacters } from '#core/util/strings';

export interface WorldInput {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly vocabulary: Vocabulary;
  /** Set for a saved world, an export or a glow link. */
  readonly world?: WorldDocument;
}

/** The shortest message has 26 bytes, which is 35 base64url characters. */
const MIN_MESSAGE_TEXT_LENGTH = 35;

/** Includes a hash, so that two unnamed messages do not overwrite each other's files. */
function createDefaultName(bytes: Uint8Array): string {
  return `world-${sha256(bytes).toHex().slice(0, 6)}`;
}

async function parsePath(
  path: string,
  names: string[],
  allowsLists: boolean,
): Promise<Result<ParsedInput[]>> {
  // Imported on demand: a message given as an argument needs no file access.
  const { getInputName, readInputBytes } = await import('./file');
  const { readWorldFile } = await import('#main/files');
  const bytes = await readInputBytes(path, readWorldFile);
  if (!bytes.ok) return bytes;
  const lines = allowsLists && (await import('#core/world/message-list')).splitMessageList(bytes.value);
  if (!lines) return prefixError(getInputName(path), toListResult(await openFile(bytes.value, { names })));

  const parsedInputs: ParsedInput[] = [];
  for (const { lineNumber, text } of lines) {
    const subject = `${getInputName(path)}, line ${lineNumber}`;
    const parsed = await openText(text, { names });
    if (!parsed.ok) return prefixError<never>(subject, parsed);
    const refusal = parsed.value.glowLink ? null : scanMessage(parsed.value.bytes).error;
    if (refusal) return prefixError<never>(subject, { ok: false, error: refusal });
    parsedInputs.push(parsed.value);
  }
  return createSuccess(parsedInputs);
}

function toListResult(parsed: Result<ParsedInput>): Result<ParsedInput[]> {
  return parsed.ok ? createSuccess([parsed.value]) : parsed;
}

/** A path or a short word without a version byte is probably a mistyped name rather than a message. */
function isLikelyTypo(argument: string, parsed: Result<ParsedInput>): boolean {
  if (argument === '' || (parsed.ok && isVersion(parsed.value.bytes[0]))) return false;
  const isPath = /^[.~/]|^\w:\\|\.\w{1,8}$/.test(argument);
  const isMessageText = /^(?:c[5-7]\b|0x|\{)|:\/\//i.test(argument);
  return !isMessageText && (isPath || argument.length < MIN_MESSAGE_TEXT_LENGTH);
}

async function parseArgument(
  argument: string,
  names: string[],
  allowsLists: boolean,
): Promise<[name: string | null, Result<ParsedInput[]>]> {
  if (argument === '-') return [null, await parsePath(argument, names, allowsLists)];
  const reference = REFERENCE_WORLDS.find(({ name }) => name === argument);
  if (existsSync(argument) && !(reference && statSync(argument).isDirectory())) {
    return [parse(argument).name, await parsePath(argument, names, allowsLists)];
  }
  const parsed = await openText(reference?.message ?? argument, { names });
  if (!isLikelyTypo(argument, parsed)) return [reference?.name ?? null, toListResult(parsed)];
  return [null, createFailure('not-found', `“${argument}” is not a file, a reference world or a message.`)];
}

/** Rejects a glow-only input. */
export async function readWorldInputs(
  args: readonly string[],
  vocabularyFile?: string,
): Promise<Result<WorldInput[]>> {
  const inputs = await readWorldsAndGlows(args, vocabularyFile);
  return inputs.ok && inputs.value.some(({ world }) => world?.message === null)
    ? createFailure('no-message', 'The input is a glow without a message. Use “ninety glow” to render it.')
    : inputs;
}

/** A vocabulary file overrides a world's own. With `allowsLists`, a list file gives one input for each line. */
export async function readWorldsAndGlows(
  args: readonly string[],
  vocabularyFile?: string,
  { allowsLists = false } = {},
): Promise<Result<WorldInput[]>> {
  const vocabularyOverride = await readVocabularyFile(vocabularyFile);
  if (!vocabularyOverride.ok) return vocabularyOverride;
  const names = getMaterialNames(vocabularyOverride.value ?? DEFAULT_VOCABULARY);
  const inputs: WorldInput[] = [];
  for (const argument of args) {
    const [argumentName, parsedInputs] = await parseArgument(argument, names, allowsLists);
    if (!parsedInputs.ok) return parsedInputs;
    const name = parsedInputs.value.length === 1 ? argumentName : null;
    for (const { bytes, world, glowLink, vocabulary, notices = [] } of parsedInputs.value) {
      // Standard output may be a pipe that expects only the result.
      for (const notice of notices)
        process.stderr.write(
          `ninety: notice: ${escapeControlCharacters(name ? `${name}: ${notice}` : notice)}\n`,
        );
      inputs.push({
        name: glowLink
          ? (name ?? createDefaultName(Buffer.from(glowLink)))
          : (world?.name ?? name ?? createDefaultName(bytes)),
        bytes,
        world,
        vocabulary: vocabularyOverride.value ?? world?.vocabulary ?? vocabulary ?? DEFAULT_VOCABULARY,
      });
    }
  }
  return createSuccess(inputs);
}

export async function readVocabularyFile(path: string | undefined): Promise<Result<Vocabulary | null>> {
  if (path === undefined) return createSuccess(null);
  const [{ readTextFile }, { parseJsonAs: readJsonAs }, { vocabularySchema }] = await Promise.all([
    import('#main/files'),
    import('#core/input/json'),
    import('#core/vocabulary/schema'),
  ]);
  const text = await readTextFile(path);
  return text.ok ? prefixError(path, readJsonAs(text.value, vocabularySchema, 'bad-vocabulary')) : text;
}
