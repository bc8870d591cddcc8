import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

/** The presets that have a reference image from another program. */
export const PRESETS_WITH_IMAGES = ['clouds', 'fern', 'agate', 'lotus', 'shells', 'moss'];

export const readReferenceImage = (name) => PNG.sync.read(readFileSync(`tests/fixtures/glow/${name}.png`));

/** The mean absolute difference, from 0 to 255, between the 8 × 8 block averages of two RGBA images. */
export function computeBlockError(first, second, width) {
  const blocks = new Float64Array((3 * first.length) / 4 / 64);
  for (let i = 0; i < first.length / 4; i++) {
    const block = ((i % width) >> 3) + (width / 8) * Math.floor(i / width / 8);
    for (let channel = 0; channel < 3; channel++)
      blocks[3 * block + channel] += (first[4 * i + channel] - second[4 * i + channel]) / 64;
  }
  return blocks.reduce((sum, error) => sum + Math.abs(error), 0) / blocks.length;
}

/** One stage of random bytes, without marks. */
export function generateMessageBytes(random) {
  return Uint8Array.from(
    { length: 27 },
    (_, index) => ({ 0: 0xc7, 5: 1, 26: 0 })[index] ?? random.nextInt(256),
  );
}
