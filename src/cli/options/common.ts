// Value parsers, and the options that unrelated commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';

export const MESSAGE_HELP =
  'base64url, hex or a link; a file that holds one, raw bytes, source text, a saved world or an export; a reference world such as valley; or - for standard input';

export const LIBRARY_WORLD_HELP = 'a name, a file name, an id or the start of one';

export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `Expected an integer ${max < Infinity ? `from ${min} to ${max}` : `of at least ${min}`}.`,
    );
  };
}

export const parseNonNegativeInteger = createIntegerParser(0, Infinity);

export function parseDecimalOption(text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a non-negative number with a decimal point, such as 2 or 0.5.');
}

/** Collects the values of a repeatable option in an array. */
export function collectRepeatedOption(text: string, previous: string[] = []): string[] {
  return [...previous, text];
}

/** Joins the values of a repeatable option that takes a comma-separated list. */
export function joinRepeatedOption(text: string, previous?: string): string {
  return previous === undefined ? text : `${previous},${text}`;
}

/** Commander keeps only the last value of a repeated option. Makes that a usage error in all subcommands. */
export function rejectRepeatedOptions(command: Command): void {
  for (const option of command.options) {
    const accumulates = [collectRepeatedOption, joinRepeatedOption].some(
      (parser) => parser === option.parseArg,
    );
    if (!option.required || option.variadic || accumulates) continue;
    let firstValue: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      firstValue ??= value;
      if (value !== firstValue)
        command.error(`option --${option.name()} takes one value, but got “${firstValue}” and “${value}”`);
    });
  }
  for (const subcommand of command.commands) rejectRepeatedOptions(subcommand);
}

export interface VocabularyOptions {
  readonly vocabulary?: string;
}

export function createVocabularyOption(): Option {
  return new Option('--vocabulary <file>', 'JSON with the six materials’ names and colours');
}

export interface LibraryOptions {
  readonly library?: string;
}

export function createLibraryOption(): Option {
  return new Option('--library <folder>', 'default: the desktop app’s library');
}

export function createOverwriteOption(): Option {
  return new Option(
    '--overwrite',
    'also replace files that this command did not write, or that were modified since',
  );
}

export function createDryRunOption(): Option {
  return new Option('--dry-run', 'only estimate it');
}
