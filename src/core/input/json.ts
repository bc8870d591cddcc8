// Parses untrusted JSON within the input limits, with errors that have a line and column.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type * as z from 'zod';
import { findJsonTypos } from './json-typos';
import { MAX_JSON_CONSECUTIVE_SPACES, MAX_JSON_DEPTH, MAX_JSON_ESCAPES, MAX_JSON_NODES } from './limits';
import { createSuccess, createFailure, type Failure, type Result } from './result';
import { createFailureAt, truncateText } from './text';

/** JSON with comments may also have trailing commas. */
type JsonDialect = 'plain' | 'with comments';

/** Ends the traversal, which a visitor cannot do by returning. */
class AbortTraversal extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error.message);
  }
}

/**
 * The scanner concatenates a string for each consecutive space and for each escape. A syntax tree retains all its
 * strings, so escapes are counted over the whole of a text with comments, and for each string otherwise.
 */
function checkScannerLimits(text: string, dialect: JsonDialect): Result<void> {
  if (text.length <= MAX_JSON_CONSECUTIVE_SPACES) return createSuccess(undefined);
  let spaceCount = 0;
  let escapeCount = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    spaceCount = character === ' ' || character === '\t' ? spaceCount + 1 : 0;
    if (character === '"' && dialect === 'plain') escapeCount = 0;
    if (character === '\\') {
      escapeCount++;
      index++;
    }
    if (spaceCount > MAX_JSON_CONSECUTIVE_SPACES)
      return createFailureAt(
        'too-large',
        text,
        index,
        `the text exceeds the maximum of ${MAX_JSON_CONSECUTIVE_SPACES} consecutive spaces`,
      );
    if (escapeCount > MAX_JSON_ESCAPES)
      return createFailureAt(
        'too-large',
        text,
        index,
        `the text exceeds the maximum of ${MAX_JSON_ESCAPES / 1e6} million escapes`,
      );
  }
  return createSuccess(undefined);
}

function describeSyntaxError(text: string, code: number, offset: number): string {
  const name = printParseErrorCode(code);
  const rest = text.slice(offset, offset + 20);
  if (!/\S/.test(text)) return 'the text is empty';
  if (name === 'InvalidCommentToken') return 'this file cannot have comments';
  if (name === 'InvalidSymbol') return `unexpected “${rest.split(/[\s,:\]}]/, 1)[0]}”`;
  if (/^[\]}]/.test(rest) && text.slice(0, offset).trimEnd().endsWith(','))
    return 'a comma follows the last item';
  return name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}

/** Checks the syntax, the nesting depth and the node count, without building a value. */
export function checkJson(text: string, dialect: JsonDialect): Result<void> {
  if (text.startsWith('\ufffd\ufffd'))
    return createFailure('bad-json', 'The file appears to be UTF-16; expected UTF-8.', 0);
  const scannerCheck = checkScannerLimits(text, dialect);
  if (!scannerCheck.ok) return scannerCheck;

  const isPlain = dialect === 'plain';
  const maxNodeCount = isPlain ? MAX_JSON_NODES.json : MAX_JSON_NODES.jsonc;
  let depth = 0;
  let nodeCount = 0;
  function abortAt(code: string, offset: number, message: string): never {
    throw new AbortTraversal(createFailureAt(code, text, offset, message));
  }
  function countNodes(offset: number, count: number): void {
    nodeCount += count;
    if (nodeCount > maxNodeCount)
      abortAt('too-large', offset, `the text exceeds the maximum of ${maxNodeCount / 1e6} million nodes`);
  }
  function enterContainer(offset: number): void {
    countNodes(offset, 1);
    if (++depth > MAX_JSON_DEPTH)
      abortAt('too-deep', offset, `the nesting depth exceeds the maximum of ${MAX_JSON_DEPTH} levels`);
  }
  function leaveContainer(): void {
    depth--;
  }
  function handleSyntaxError(code: number, offset: number): void {
    const typo = findJsonTypos(text.slice(0, offset + 200)).next().value;
    if (typo && typo.offset <= offset) abortAt('bad-json', typo.offset, typo.message);
    abortAt('bad-json', offset, `this is not JSON (${describeSyntaxError(text, code, offset)})`);
  }

  const visitor = {
    onObjectBegin: enterContainer,
    onArrayBegin: enterContainer,
    onObjectEnd: leaveContainer,
    onArrayEnd: leaveContainer,
    onLiteralValue: (_: unknown, offset: number) => countNodes(offset, 1),
    onObjectProperty: (_: string, offset: number) => countNodes(offset, isPlain ? 0 : 2),
    onError: handleSyntaxError,
  };
  try {
    visit(text, visitor, { disallowComments: isPlain, allowTrailingComma: !isPlain });
  } catch (error) {
    if (error instanceof AbortTraversal) return error.failure;
    throw error;
  }
  return createSuccess(undefined);
}

export function parseJson(text: string): Result<unknown> {
  const syntax = checkJson(text, 'plain');
  return syntax.ok ? createSuccess(JSON.parse(text)) : syntax;
}

/** Otherwise zod reports every issue, and an array can have millions. */
const FIRST_ISSUE_ONLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** Fails with `code` and the path of the first invalid value. */
export function validateValue<T>(value: unknown, schema: z.ZodType<T>, code: string): Result<T> {
  const parsed = schema.safeParse(value, FIRST_ISSUE_ONLY);
  if (parsed.success) return createSuccess(parsed.data);
  const [{ path, message }] = parsed.error.issues;
  const pathText = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return createFailure(
    code,
    truncateText(pathText ? `At ${pathText.replace(/^\./, '')}: ${message}.` : `${message}.`, 400),
  );
}

export function parseJsonAs<T>(text: string, schema: z.ZodType<T>, code: string): Result<T> {
  const json = parseJson(text);
  return json.ok ? validateValue(json.value, schema, code) : json;
}
