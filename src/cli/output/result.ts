// Prints a command's result and sets the exit status: 0 for success, 1 for a failed check or job, 2 for invalid input.
import { fstatSync, writeFileSync } from 'node:fs';
import { escapeControlCharacters } from '#core/util/strings';
import type { Failure } from '#core/input/result';

/** One string for each line. A newline is escaped like any control character, except at the start, for a blank line. */
type LineProducer = () => Iterable<string>;

export interface CommandOutput {
  /** An iterator among its top-level values is streamed as an array. */
  readonly json: () => object;
  readonly lines: LineProducer;
  readonly failed?: boolean;
}

/**
 * A failure can have partial output in `lines`, such as the fields that were decoded before the error.
 * Its `status` is 1 if the input was valid and the job failed.
 */
export type CommandResult =
  | { readonly ok: true; readonly value: CommandOutput }
  | (Failure & { readonly lines?: LineProducer; readonly status?: 1 });

const CHUNK_LENGTH = 65536;

/** EPIPE is ignored: `ninety inspect … | head` closes the pipe early. */
export function handleOutputErrors(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    // Exits explicitly, since `ninety studio` would keep serving at an address that was never printed.
    process.stderr.write(`ninety: Cannot write to standard output: ${error.message}. (output-failed)\n`, () =>
      process.exit(1),
    );
  });
  // An error on stderr cannot be reported. The job continues and determines the exit status.
  process.stderr.on('error', () => undefined);
}

export async function printResult(result: CommandResult): Promise<void> {
  // Read from argv, because a usage error can precede the parsing of this flag.
  const isJson = process.argv.includes('--json');
  if (result.ok) {
    process.exitCode = result.value.failed ? 1 : 0;
    return writeText(
      process.stdout,
      isJson ? serializeJsonObject(result.value.json()) : formatLines(result.value.lines()),
    );
  }
  process.exitCode = result.status ?? 2;
  const { code, offset, message } = result.error;
  if (isJson) return writeText(process.stdout, serializeJsonObject({ error: { code, offset, message } }));
  await writeText(process.stdout, formatLines(result.lines?.() ?? []));
  // Continuation lines of a message are indented, so that they cannot be mistaken for separate output.
  const text = `ninety: ${message} (${code}${offset === null ? '' : ` at offset ${offset}`})`;
  await writeText(process.stderr, formatLines(text.replace(/\n(?! {2})/g, '\n  ').split('\n')));
}

/** Names come from files, and a terminal would interpret the control characters in them. */
function* formatLines(lines: Iterable<string>): Generator<string> {
  for (const line of lines) {
    const separator = line.startsWith('\n') ? '\n' : '';
    yield `${separator}${escapeControlCharacters(line.slice(separator.length))}\n`;
  }
}

/** JSON.stringify leaves C1 controls and bidirectional overrides as they are. */
function formatJson(value: unknown): string {
  return escapeControlCharacters(JSON.stringify(value ?? null));
}

function* serializeJsonObject(object: object): Generator<string> {
  let separator = '{';
  for (const [key, value] of Object.entries(object) as [string, unknown][]) {
    yield `${separator}${JSON.stringify(key)}:`;
    separator = ',';
    if (!(value instanceof Iterator)) {
      yield formatJson(value);
      continue;
    }
    let itemCount = 0;
    yield '[';
    for (const item of value as IteratorObject<unknown>)
      yield `${itemCount++ > 0 ? ',' : ''}${formatJson(item)}`;
    yield ']';
  }
  yield '}\n';
}

/** Respects backpressure, and stops when the reader closes the pipe. */
async function writeText(
  stream: NodeJS.WriteStream & { fd: number },
  parts: Iterable<string>,
): Promise<void> {
  const isFile = fstatSync(stream.fd).isFile();
  const writeChunk = async (text: string): Promise<boolean> => {
    if (!isFile) return new Promise((resolve) => stream.write(text, (error) => resolve(!error)));
    // A file stream ignores a short write, so a disk that fills up in the last chunk would go unnoticed.
    try {
      writeFileSync(stream.fd, text);
      return true;
    } catch (error) {
      stream.emit('error', error);
      return false;
    }
  };
  let chunk = '';
  for (const part of parts) {
    chunk += part;
    if (chunk.length < CHUNK_LENGTH) continue;
    if (!(await writeChunk(chunk))) return;
    chunk = '';
  }
  // Even an empty write fails on a full device, which would hide the command's own exit status.
  if (chunk !== '') await writeChunk(chunk);
}
