import { checkCost } from '#core/receiver/cost';
import { computeFingerprint } from '#core/receiver/field';
import { validateGrid, type Shape, SHAPES } from '#core/receiver/grid';
import { runBuild } from '#package-host';
import { decode, type MessageSource } from './codec';
import { formatValue, NinetyError, getValueOrThrow } from './error';
import type { World } from './runner';

export interface BuildOptions {
  readonly shape: Shape;
  /** Cells along each side: an even number from 8 to 4096 when flat, or to 256 when solid. */
  readonly size: number;
  /** Receives the completed fraction up to five times a second, and 1 at the end. */
  readonly onProgress?: (fraction: number) => void;
  /** Cancels the build, which rejects immediately with the signal's reason. */
  readonly signal?: AbortSignal;
  /** The maximum number of threads. Default: one for each core. */
  readonly threads?: number;
  /** A build of more cell updates than this fails with `too-costly` before it starts. Default: 1e12. */
  readonly maxUpdates?: number;
}

/**
 * Builds a message's world, bit for bit the same on every machine. Concurrent calls run one at a time, in call order.
 * Rejects with a `NinetyError` if the message or an option is invalid.
 */
export async function build(source: MessageSource, options: BuildOptions): Promise<World> {
  checkOptions(options);
  const { shape, size, onProgress, threads, maxUpdates, signal } = options;
  const request = { message: decode(source), grid: getValueOrThrow(validateGrid(shape, size)), threads };
  getValueOrThrow(checkCost(request.message, request.grid, maxUpdates));
  signal?.throwIfAborted();

  const controller = new AbortController();
  const aborted = new Promise<null>((resolve) =>
    controller.signal.addEventListener('abort', () => resolve(null)),
  );
  const forwardAbort = (): void => controller.abort(signal?.reason);
  // An exception in `onProgress` aborts the build, even when the build runs in a worker.
  const forwardProgress = (fraction: number): void => {
    try {
      if (!controller.signal.aborted) onProgress?.(fraction);
    } catch (error) {
      controller.abort(error);
    }
  };
  signal?.addEventListener('abort', forwardAbort);
  const result = await Promise.race([
    runBuild(request, { signal: controller.signal, onProgress: forwardProgress }),
    aborted,
  ]).finally(() => signal?.removeEventListener('abort', forwardAbort));
  if (!result || controller.signal.aborted) throw controller.signal.reason;
  onProgress?.(1);
  return getValueOrThrow(result);
}

/** The SHA-256 of `cells` in hex, for checking that two players have the same cells. */
export function fingerprint(cells: Uint8Array): Promise<string> {
  return computeFingerprint(cells);
}

const OPTION_NAMES = Object.keys({
  shape: true,
  size: true,
  onProgress: true,
  signal: true,
  threads: true,
  maxUpdates: true,
} satisfies Record<keyof BuildOptions, true>);

/** For JavaScript callers. A `size` from a URL is a string, which later checks would coerce to a number. */
function checkOptions(options?: Partial<BuildOptions>): void {
  const { shape, size, threads = 1, maxUpdates = 1, onProgress, signal } = options ?? {};
  const unknownName = Object.keys(typeof options === 'object' ? (options ?? {}) : {}).find(
    (name) => !OPTION_NAMES.includes(name),
  );
  if (unknownName !== undefined)
    throw new NinetyError(
      `The option \`${unknownName}\` is unknown; expected one of ${OPTION_NAMES.join(', ')}.`,
      'bad-option',
    );

  const checkOption = (name: keyof BuildOptions, isValid: boolean, expected: string): void => {
    if (isValid) return;
    throw new NinetyError(
      `The option \`${name}\` must be ${expected}; got ${formatValue(options?.[name])}.`,
      'bad-option',
    );
  };
  checkOption('shape', shape !== undefined && SHAPES.includes(shape), '"flat" or "solid"');
  checkOption('size', typeof size === 'number', 'a number');
  checkOption('threads', Number.isInteger(threads) && threads >= 1, 'a positive integer');
  checkOption('maxUpdates', typeof maxUpdates === 'number' && maxUpdates > 0, 'a positive number');
  checkOption('onProgress', !onProgress || typeof onProgress === 'function', 'a function');
  checkOption(
    'signal',
    !signal || 'aborted' in Object(signal),
    'an AbortSignal, such as a controller’s `signal`',
  );
}
