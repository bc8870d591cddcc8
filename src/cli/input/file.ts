// Reads a command's file argument, which is a path or `-` for standard input.
import { prefixError, createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { readStream, readFileWithLimit } from '#main/files';

export function getInputName(path: string): string {
  return path === '-' ? 'Standard input' : path;
}

export function checkStdinUsedOnce(...paths: (string | undefined)[]): Result<void> {
  return paths.filter((path) => path === '-').length > 1
    ? createFailure('bad-usage', 'Only one argument can be “-” (standard input).')
    : createSuccess(undefined);
}

export function readInputBytes(path: string, readFile = readFileWithLimit): Promise<Result<Uint8Array>> {
  return path === '-' ? readStream(getInputName(path), process.stdin) : readFile(path);
}

/** Decodes the input as text and parses it. Errors are prefixed with the input's name. */
export async function parseInputText<T>(
  path: string,
  parse: (text: string) => Result<T>,
): Promise<Result<T>> {
  const bytes = await readInputBytes(path);
  if (!bytes.ok) return bytes;
  const text = decodeText(bytes.value);
  return prefixError(getInputName(path), text.ok ? parse(text.value) : text);
}
