import { existsSync, statSync } from 'node:fs';
import type { Command } from 'commander';
import { prefixError, createSuccess, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { toBase64url } from '#core/message/text';
import { patchSource } from '#core/sender/source/patch';
import { parseSource } from '#core/sender/source/parse';
import { getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import type { WorldDocument, WorldContent } from '#core/world/schema';
import type { WorldSummary } from '#core/world/summary';
import { applyTagChanges, parseTagList } from '#core/world/tags';
import { sanitizeWorldName, extractWorldContent, createWorldContent } from '#core/world/world';
import { readWorldFile } from '#main/files';
import { summarizeWorld } from '#main/library/catalog';
import { expandMessageList, parseImportedFile } from '#main/library/importer';
import { setHandler } from '../../command';
import { getInputName, readInputBytes } from '../../input/file';
import { openLibrary } from '../../input/library';
import { readVocabularyFile, readWorldsAndGlows } from '../../input/worlds';
import {
  collectRepeatedOption,
  createVocabularyOption,
  type LibraryOptions,
  MESSAGE_HELP,
  type VocabularyOptions,
} from '../../options/common';
import { toWorldSummaryJson } from '../../output/json';
import type { CommandResult } from '../../output/result';

interface AddOptions extends LibraryOptions, VocabularyOptions {
  readonly name?: string;
  readonly notes?: string;
  readonly tag?: string[];
}

async function readInlineArgument(argument: string, vocabularyFile?: string): Promise<Result<WorldContent>> {
  const inputs = await readWorldsAndGlows([argument], vocabularyFile);
  if (!inputs.ok) return inputs;
  const [{ name, bytes, vocabulary, world }] = inputs.value;
  if (world?.message === null) return createSuccess({ ...extractWorldContent(world), name });
  const message = decodeMessage(bytes);
  return message.ok
    ? createSuccess({ ...createWorldContent(sanitizeWorldName(name), toBase64url(bytes)), vocabulary })
    : message;
}

/** Also renames the materials in the source text, which would otherwise fail to encode. */
function applyVocabulary<T extends WorldContent>(content: T, vocabulary: Vocabulary | null): T {
  if (!vocabulary) return content;
  const { source } = content;
  const names = getMaterialNames(content.vocabulary);
  const message = source === null ? null : parseSource(source, names).message;
  const renamedSource =
    source !== null &&
    message?.ok &&
    patchSource(source, names, message.value, { newNames: getMaterialNames(vocabulary) });
  return { ...content, vocabulary, source: renamedSource || source };
}

async function readArgument(
  argument: string,
  vocabularyFile?: string,
): Promise<Result<(WorldDocument | WorldContent)[]>> {
  const isStdin = argument === '-';
  if (!isStdin && (!existsSync(argument) || statSync(argument).isDirectory())) {
    const content = await readInlineArgument(argument, vocabularyFile);
    return content.ok ? createSuccess([content.value]) : content;
  }
  const vocabulary = await readVocabularyFile(vocabularyFile);
  if (!vocabulary.ok) return vocabulary;
  const bytes = await readInputBytes(argument, readWorldFile);
  if (!bytes.ok) return bytes;
  const parsedWorlds: (WorldDocument | WorldContent)[] = [];
  for (const file of expandMessageList(
    { name: isStdin ? '' : argument, bytes: bytes.value },
    getInputName(argument),
  )) {
    const parsedWorld = await parseImportedFile(file, vocabulary.value ?? undefined);
    if (!parsedWorld.ok) return prefixError<never>(file.subject, parsedWorld);
    parsedWorlds.push(applyVocabulary(parsedWorld.value, vocabulary.value));
  }
  return createSuccess(parsedWorlds);
}

export function defineAddCommand(command: Command): void {
  command
    .argument('<messages...>', MESSAGE_HELP)
    .option('--name <name>', 'default: that of the file or saved world')
    .option('--notes <text>', 'what to remember about it')
    .option('--tag <tags>', 'with commas between, or given again', collectRepeatedOption)
    .addOption(createVocabularyOption());
  setHandler(command, runAddCommand);
}

async function runAddCommand(args: string[], options: AddOptions): Promise<CommandResult> {
  const parsedWorlds: (WorldDocument | WorldContent)[] = [];
  for (const argument of args) {
    const parsed = await readArgument(argument, options.vocabulary);
    if (!parsed.ok) return parsed;
    for (const parsedWorld of parsed.value) parsedWorlds.push(parsedWorld);
  }
  const library = openLibrary(options);
  const worlds: WorldSummary[] = [];
  const lines = (): string[] => worlds.map(({ name, file }) => `Added “${name}” as ${file}`);
  for (const parsedWorld of parsedWorlds) {
    const content = {
      ...extractWorldContent(parsedWorld),
      name: options.name === undefined ? parsedWorld.name : sanitizeWorldName(options.name),
      notes: options.notes ?? parsedWorld.notes,
      tags: applyTagChanges(parsedWorld.tags, options.tag?.flatMap(parseTagList) ?? []),
    };
    const saved = await library.save(content, null, 'id' in parsedWorld ? parsedWorld : null);
    if (!saved.ok) return { ...saved, lines, status: 1 };
    worlds.push(summarizeWorld(saved.value));
  }
  return createSuccess({
    json: () => ({ folder: library.directory, worlds: worlds.map(toWorldSummaryJson) }),
    lines,
  });
}
