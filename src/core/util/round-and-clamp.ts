/** The nearest integer from `min` to `max`. */
export function roundAndClamp(value: number, min: number, max: number): number {
  // Adding 0 turns −0 into 0.
  return Math.min(max, Math.max(min, Math.round(value))) + 0;
}
