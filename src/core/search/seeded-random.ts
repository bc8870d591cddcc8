import { computeDraw } from '#core/receiver/random';

/** A seeded random number generator, so that a search is reproducible. */
export class SeededRandom {
  readonly #seed: number;
  #drawCount = 0;

  constructor(seed: number) {
    this.#seed = seed | 0;
  }

  /** Uniform in [0, 1). */
  nextFloat(): number {
    return computeDraw(this.#seed, this.#drawCount++, 0) / 2 ** 24;
  }

  nextInt(count: number): number {
    return Math.floor(count * this.nextFloat());
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.nextInt(choices.length)];
  }

  /** A non-zero integer from −`maxMagnitude` to `maxMagnitude`. */
  nextStep(maxMagnitude: number): number {
    return (1 + this.nextInt(maxMagnitude)) * this.pick([-1, 1]);
  }

  nextSeed(): number {
    return this.nextInt(2 ** 16) * 2 ** 16 + this.nextInt(2 ** 16);
  }
}
