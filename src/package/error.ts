// The package's error type, and the conversion of a failed `Result` to it.
import type { Result } from '#core/input/result';

/** Invalid input. Its `message` is suitable for display to a user. */
export class NinetyError extends Error {
  override readonly name = 'NinetyError';

  constructor(
    message: string,
    /** Such as `truncated`, `bad-link`, `bad-size` or `too-costly`. */
    readonly code: string,
    /**
     * The byte offset in the message, or the character offset in unparsable text. Null if the error has no location.
     */
    readonly offset: number | null = null,
  ) {
    super(message);
  }
}

export function getValueOrThrow<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  const { message, code, offset } = result.error;
  throw new NinetyError(message, code, offset);
}

/** Describes an invalid argument in an error message. */
export function formatValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
