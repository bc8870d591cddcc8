// Parses a versioned JSON file: checks its header, migrates it to the current version, and validates it.
import type * as z from 'zod';
import { parseJson, validateValue } from './json';
import { truncateText } from './text';
import { createFailure, type Result } from './result';

/** A file's top-level object without its header, which is the keys `format` and `formatVersion`. */
export type StoredBody = Readonly<Record<string, unknown>>;

export interface StoredFormat<T> {
  /** The value of `format`. Null if the files have no such key. */
  readonly name: string | null;
  /** A noun for error messages, such as "saved world". */
  readonly description: string;
  /** The current value of `formatVersion`. */
  readonly version: number;
  /** Validates the body of the current version. */
  readonly schema: z.ZodType<T>;
  /** `migrations[n]` converts a body of version n, which is not yet validated, to version n + 1. */
  readonly migrations?: Readonly<Partial<Record<number, (body: StoredBody) => StoredBody>>>;
  readonly errorCodes: {
    /** For an invalid body or version. */
    readonly invalid: string;
    /** For another value of `format`. Defaults to `invalid`. */
    readonly wrongFormat?: string;
    /** Defaults to "newer-format". */
    readonly newerVersion?: string;
  };
}

const MAX_QUOTED_LENGTH = 60;

function formatHeaderValue(value: unknown): string {
  return value === undefined ? 'none' : truncateText(JSON.stringify(value), MAX_QUOTED_LENGTH);
}

/** `value` is the result of parsing JSON. */
export function parseStoredValue<T>(value: unknown, format: StoredFormat<T>): Result<T> {
  const { description, errorCodes } = format;
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  const { format: name, formatVersion, ...storedBody } = (isObject ? value : {}) as StoredBody;
  if (format.name !== null && name !== format.name) {
    return createFailure(
      errorCodes.wrongFormat ?? errorCodes.invalid,
      `This JSON is no ${description}: "format" must be "${format.name}"; got ${formatHeaderValue(name)}.`,
    );
  }

  let version = typeof formatVersion === 'number' ? formatVersion : NaN;
  if (version > format.version) {
    return createFailure(
      errorCodes.newerVersion ?? 'newer-format',
      `A newer Ninety wrote this ${description}, in format version ${version}; the maximum supported version is ${format.version}.`,
    );
  }

  let body: StoredBody = storedBody;
  for (; version !== format.version; version++) {
    const migrate = format.migrations?.[version];
    if (!migrate) {
      return createFailure(
        errorCodes.invalid,
        `At formatVersion: expected ${format.version}; got ${formatHeaderValue(formatVersion)}.`,
      );
    }
    body = migrate(body);
  }
  return validateValue(body, format.schema, errorCodes.invalid);
}

export function parseStoredText<T>(text: string, format: StoredFormat<T>): Result<T> {
  const json = parseJson(text);
  return json.ok ? parseStoredValue(json.value, format) : json;
}
