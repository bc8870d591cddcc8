export const ABORT_REASON = new Error('Cancelled by the test');

/** Options that cancel a task at its first report of `threshold` or more. */
export function abortAt(threshold) {
  const controller = new AbortController();
  return {
    signal: controller.signal,
    onProgress: (fraction) => fraction >= threshold && controller.abort(ABORT_REASON),
  };
}
