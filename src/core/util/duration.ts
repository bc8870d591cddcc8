// Formats elapsed and remaining time for display.

/** The precision `whole` omits tenths of a second, which an estimate is too inaccurate for. */
export function formatDuration(seconds: number, precision: 'fine' | 'whole' = 'fine'): string {
  if (seconds < 1) return `${Math.max(1, Math.round(seconds * 1000))} ms`;
  if (seconds < 10 && precision === 'fine') return `${seconds.toFixed(1)} s`;
  if (seconds < 100) return `${Math.round(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** The initial estimate has the weight of at most this many seconds of measured progress. */
const ESTIMATE_WEIGHT_SECONDS = 2;

/** `progress` is from 0 to 1. `estimatedSeconds` is the initial estimate of the total duration. */
export function describeTimeLeft(progress: number, elapsedSeconds: number, estimatedSeconds: number): string {
  const weightSeconds = Math.min(ESTIMATE_WEIGHT_SECONDS, estimatedSeconds / 10);
  const totalSeconds = (elapsedSeconds + weightSeconds) / (progress + weightSeconds / estimatedSeconds);
  return `${formatDuration(Math.max(1, totalSeconds * (1 - progress)), 'whole')} left`;
}
