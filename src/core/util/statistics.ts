// Sums and means of number arrays, typed arrays included. They add in index order, so results are reproducible.

export function sumValues(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

export function computeMean(values: ArrayLike<number>): number {
  return sumValues(values) / values.length;
}
