// Invalid input is reported as a value. Only a bug throws.
import { escapeControlCharacters } from '#core/util/strings';
import type { TaskOptions } from '#core/util/task';

export interface InputError {
  readonly code: string;
  /** The byte offset in a message, or the character offset in a text. Null if the error has no location. */
  readonly offset: number | null;
  readonly message: string;
}

export interface Failure {
  readonly ok: false;
  readonly error: InputError;
}

export type Result<T> = { readonly ok: true; readonly value: T } | Failure;

export function createSuccess<T>(value: T): Result<T> {
  return { ok: true, value };
}

export function createFailure(code: string, message: string, offset: number | null = null): Failure {
  return { ok: false, error: { code, offset, message } };
}

/** Prefixes a failure's message with the name of the file or world that caused it. */
export function prefixError<T>(subject: string, result: Result<T>): Result<T> {
  if (result.ok) return result;
  const { code, message, offset } = result.error;
  return createFailure(code, `${escapeControlCharacters(subject)}: ${message}`, offset);
}

/** A cancelled task rejects. That becomes this result where it reaches a user or another thread. */
export const CANCELLED = createFailure('cancelled', 'Cancelled.');

export function isCancelled(result: Result<unknown>): boolean {
  return !result.ok && result.error.code === CANCELLED.error.code;
}

export function catchCancellation<T>(task: Promise<T>, { signal }: TaskOptions): Promise<T | Failure> {
  return task.catch((error: unknown) => {
    if (signal?.aborted) return CANCELLED;
    throw error;
  });
}

/** For an exception that must fail one job and not the others. */
export function toJobError(error: unknown): Failure {
  return createFailure('job-failed', error instanceof Error ? error.message : String(error));
}
