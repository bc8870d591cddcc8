// Parses source text. docs/source.md describes the format.
import { findNodeAtLocation, getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { checkJson, validateValue } from '#core/input/json';
import { fixJsonTypos, findJsonTypos } from '#core/input/json-typos';
import { createFailureAt } from '#core/input/text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { Message } from '#core/message/model';
import { vocabularySchema } from '#core/vocabulary/schema';
import { getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import { VOCABULARY_KEY } from './keys';
import { MessageReader } from './message-reader';
import type { SourceLocation, SourceDiagnostic } from './json-tree-reader';
import { MaterialNameResolver } from './material-names';

export interface ParsedSource {
  /** A failure's message lists every error, and its offset is the first error's. */
  readonly message: Result<Message>;
  readonly errors: readonly SourceDiagnostic[];
  readonly warnings: readonly SourceDiagnostic[];
  /** The text's own vocabulary. Its names replace the `names` argument. */
  readonly vocabulary?: Vocabulary;
  /** Null if the text is not JSON. */
  readonly tree: Node | null;
}

const MAX_TYPOS = 1000;

/** One line for each distinct message, at its first occurrence. */
export function formatDiagnostics(text: string, diagnostics: readonly SourceDiagnostic[]): string[] {
  const groups = Map.groupBy(diagnostics, (diagnostic) => diagnostic.message);
  return [...groups].map(([message, [{ offset }, ...repeats]]) => {
    const suffix = repeats.length > 0 ? ` (and ${repeats.length} more)` : '';
    return createFailureAt('', text, offset, message + suffix).error.message;
  });
}

/** Appends the location of each field, stage and mark to `locations`. */
export function parseSource(
  text: string,
  names: readonly string[],
  locations?: SourceLocation[],
): ParsedSource {
  const syntax = checkJson(text, 'with comments');
  if (syntax.ok) return parseValidJson(text, names, locations);
  const { code, offset, message } = syntax.error;
  const typos = code === 'bad-json' ? findJsonTypos(text).take(MAX_TYPOS).toArray() : [];
  if (typos.length === 0) {
    const error: SourceDiagnostic = { offset: offset ?? 0, length: 1, message };
    return { message: syntax, errors: [error], warnings: [], tree: null };
  }

  // Corrections preserve every offset, so the corrected text reveals the errors that the typos hide.
  const corrected = fixJsonTypos(text, typos);
  const correctedSyntax = checkJson(corrected, 'with comments');
  const errors: SourceDiagnostic[] = [
    ...typos,
    ...(correctedSyntax.ok ? parseValidJson(corrected, names).errors : []),
  ];
  errors.sort((a, b) => a.offset - b.offset);
  const lines = formatDiagnostics(text, errors);
  if (!correctedSyntax.ok && typos.length < MAX_TYPOS) lines.push(correctedSyntax.error.message);
  return {
    message: createFailure(code, lines.join('\n'), errors[0].offset),
    errors,
    warnings: [],
    tree: null,
  };
}

function parseValidJson(text: string, names: readonly string[], locations?: SourceLocation[]): ParsedSource {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  if (!tree) throw new Error('parseTree returned no tree for text that passed checkJson');
  const vocabularyNode = findNodeAtLocation(tree, [VOCABULARY_KEY]);
  const validated =
    vocabularyNode && validateValue(getNodeValue(vocabularyNode), vocabularySchema, 'bad-source');
  // getNodeValue's objects have no prototype.
  const vocabulary = validated?.ok ? validated.value.map((material) => ({ ...material })) : undefined;
  const reader = new MessageReader(
    new MaterialNameResolver(vocabulary ? getMaterialNames(vocabulary) : names),
    locations,
  );
  if (vocabularyNode && validated?.ok === false)
    reader.addError(
      vocabularyNode,
      `the vocabulary is invalid. ${validated.error.message.replace(/\.$/, '')}`,
    );
  // Without its vocabulary, every material name would be reported too.
  const message = validated?.ok === false ? null : reader.readMessage(tree);
  const errors = reader.errors.sort((a, b) => a.offset - b.offset);
  return {
    tree,
    errors,
    warnings: reader.warnings,
    vocabulary,
    message:
      message && errors.length === 0
        ? createSuccess(message)
        : createFailure('bad-source', formatDiagnostics(text, errors).join('\n'), errors[0].offset),
  };
}
