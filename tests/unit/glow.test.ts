import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseImageSize } from '#core/export/poster';
import { computeGlowCameraAxes, panAndZoomGlow } from '#core/glow/camera';
import { deriveGlowParameters } from '#core/glow/derive';
import { GLOW_SLIDER_GROUPS } from '#core/glow/sliders';
import { roundToFloat32 } from '#core/glow/glow-parameters';
import { readGlowLink, toGlowLink } from '#core/glow/link';
import { validateGlowLoop, listLoopFrames } from '#core/glow/loop';
import { GLOW_PRESETS } from '#core/glow/presets';
import { withAutomaticExposure } from '#core/glow/reference';
import { scoreGlow, GLOW_THUMBNAIL_SIZE } from '#core/glow/score';
import { fromStoredGlow, storedGlowSchema, storedKnobsSchema, toStoredGlow } from '#core/glow/stored-glow';
import { SubmissionSizer } from '#core/util/submission-sizer';
import { openText } from '#core/world/open-input';
import { PRESETS_WITH_IMAGES, readReferenceImage } from '../support/glows';
import { getVectorBytes, decodeOrThrow, unwrapResult } from '../support/messages';

const SLIDERS = Object.values(GLOW_SLIDER_GROUPS).flat();
const getSliderValues = (knobs) => SLIDERS.map((slider) => slider.getValue(knobs));
const { clouds, fern } = GLOW_PRESETS;

describe('glow parameters', () => {
  it('has sixteen presets or more, each with every parameter', () => {
    expect(Object.keys(GLOW_PRESETS).length).toBeGreaterThanOrEqual(16);
    for (const preset of Object.values(GLOW_PRESETS)) expect(storedKnobsSchema.parse(preset)).toEqual(preset);
  });

  it('converts to and from the stored form without changing keys, their order or unknown keys', () => {
    const { fern: knobs } = JSON.parse(readFileSync('src/core/glow/presets.json', 'utf8'));
    for (const glow of [
      { kind: 'derived', note: 1 },
      { kind: 'knobs', knobs: { ...knobs, note: 2 }, time: 2.5, note: 3 },
    ])
      expect(JSON.stringify(toStoredGlow(fromStoredGlow(storedGlowSchema.parse(glow))))).toBe(
        JSON.stringify(glow),
      );
  });

  it('has a slider for every number, which changes only that number', () => {
    const edited = SLIDERS.reduce((knobs, slider, index) => slider.withValue(knobs, 31 + index), clouds);
    const numbers = Object.values(edited)
      .flat()
      .filter((value) => typeof value === 'number');
    expect(numbers.toSorted()).toEqual(SLIDERS.map((_, index) => 31 + index));
  });

  it('zooms around the pointer, and pans with it', () => {
    const toWorldPosition = ({ pan, zoom }, point) =>
      point.map((component, axis) => pan[axis] + component * zoom);
    const from = [0.3, -0.2];
    const to = [-0.1, 0.25];
    const after = panAndZoomGlow(fern, from, to, 2);
    expect(after.zoom).toBe(5.54);
    toWorldPosition(after, to).forEach((component, axis) =>
      expect(component).toBeCloseTo(toWorldPosition(fern, from)[axis], 3),
    );
  });

  it('meters an exposure that can be saved, even when the radiance overflows', () => {
    for (const preset of Object.values(GLOW_PRESETS))
      expect(withAutomaticExposure({ ...preset, depthSaturation: 1e37 }).exposure).toBeGreaterThan(0);
  });

  it('has a camera even when the axis is the zero vector', () => {
    expect(computeGlowCameraAxes({ knobs: { ...fern, axis: [0, 0, 0] }, time: 0 }).flat()).not.toContain(NaN);
  });
});

describe('a glow’s link', () => {
  const storedLink = readFileSync('tests/fixtures/glow-link-v1.txt', 'utf8').trim();

  it('opens as it did in version 1, and fits in 140 characters', () => {
    expect(unwrapResult(readGlowLink(storedLink))).toEqual({ knobs: fern, time: 2.5 });
    expect(toGlowLink({ knobs: fern, time: 2.5 }).length).toBeLessThanOrEqual(140);
  });

  it('round-trips any parameters exactly', async () => {
    const number = fc.float({ min: -1e6, max: 1e6, noNaN: true }).map(roundToFloat32);
    const property = fc.property(
      fc.array(number, { minLength: 23, maxLength: 23 }),
      fc.boolean(),
      (numbers, inverted) => {
        const knobs = SLIDERS.reduce((current, slider, index) => slider.withValue(current, numbers[index]), {
          ...clouds,
          inverted,
        });
        const scene = { knobs, time: numbers[22] };
        expect(unwrapResult(readGlowLink(toGlowLink(scene)))).toEqual(scene);
      },
    );
    await fc.assert(property, { seed: 90, numRuns: 100 });
  });

  it.each([
    `\ufeff"${storedLink}"\r\n`,
    `Look at <${storedLink}>, it is new.`,
    `[mine](${storedLink})`,
    `[${storedLink}](${storedLink})`,
    `[${storedLink.slice(0, 30)}…](${storedLink})`,
    storedLink.replace(/[_-]/g, '\\$&'),
    `> ${storedLink.slice(0, 70)}\r\n> ${storedLink.slice(70)}\r\n> Thanks`,
    storedLink.replace('ninety://glow', 'NINETY://Glow') + '/',
  ])('opens as a world without a message from %j', async (text) => {
    const { world } = unwrapResult(await openText(text, { names: [] }));
    expect(world).toMatchObject({ message: null, glow: { kind: 'knobs', knobs: fern, time: 2.5 } });
  });

  it('is rejected with a specific error when it is truncated, corrupt, newer or one of several', () => {
    const messages = [
      storedLink.slice(0, -9),
      storedLink.slice(0, 60) + (storedLink[60] === 'A' ? 'B' : 'A') + storedLink.slice(61),
      storedLink.replace('glow/AQ', 'glow/Ag'),
      `${storedLink}\n${toGlowLink({ knobs: clouds, time: 0 })}`,
    ].map((text) => readGlowLink(text).error.message);
    expect(messages).toEqual(
      [/truncated/, /checksum/, /version 2/, /several/].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

describe('the derived glow', () => {
  const valley = getVectorBytes('valley');
  const deriveWithIncrement = (offset) =>
    deriveGlowParameters(decodeOrThrow(valley.map((byte, index) => (index === offset ? byte + 1 : byte))));

  it('is the same on every machine', () => {
    expect(toGlowLink({ knobs: deriveWithIncrement(-1), time: 0 })).toBe(
      'ninety://glow/AQEMQEyVGEB1T99AOMmGQA0h_0AnQE_ABZZTQaN2yUDmjblAAPdmQM_O2T-YtDm9fSH_QQAAAD3Focs9I9cKPwAAAD7K2rq9V9v1PMSbpj6AAAA8Jx3nAAAAADA5',
    );
  });

  it('changes slightly when a stage’s byte changes by 1, and greatly with the seed', () => {
    const before = getSliderValues(deriveWithIncrement(-1));
    const getDistance = (offset) =>
      Math.max(
        ...getSliderValues(deriveWithIncrement(offset)).map((value, i) => Math.abs(value - before[i])),
      );
    for (let offset = 6; offset <= 25; offset++) {
      expect(getDistance(offset)).toBeGreaterThan(0);
      expect(getDistance(offset)).toBeLessThan(0.02);
    }
    expect(getDistance(4)).toBeGreaterThan(0.5);
  });
});

it('scores every smooth hue gradient below all six presets that have reference images', () => {
  /** Point-samples the image, like a thumbnail with one ray per pixel. */
  function scoreSquare({ data, width, height }, left = 0) {
    const toSourcePixel = (coordinate) => Math.floor((coordinate * height) / GLOW_THUMBNAIL_SIZE);
    const pixels = Uint8Array.from({ length: 4 * GLOW_THUMBNAIL_SIZE ** 2 }, (_, index) => {
      const x = (index >> 2) % GLOW_THUMBNAIL_SIZE;
      const y = Math.floor((index >> 2) / GLOW_THUMBNAIL_SIZE);
      return data[4 * (left + toSourcePixel(x) + width * toSourcePixel(y)) + (index % 4)];
    });
    return scoreGlow(pixels).total;
  }
  const gradientScores = [0, 128, 256, 384].map((left) =>
    scoreSquare(readReferenceImage('not-worlds'), left),
  );
  expect(Math.max(...gradientScores)).toBeLessThan(
    Math.min(...PRESETS_WITH_IMAGES.map((name) => scoreSquare(readReferenceImage(name)))),
  );
});

describe('a loop', () => {
  const loop = { knobs: fern, time: 1, width: 64, height: 48, rays: 1, seconds: 2 };

  it('wraps from its last frame to its first without a duplicate frame', () => {
    const frames = listLoopFrames(loop);
    const next = { knobs: fern, time: frames[59].time + (frames[1].time - frames[0].time) };
    expect(frames).toHaveLength(60);
    expect(computeGlowCameraAxes(next)).toEqual(computeGlowCameraAxes(frames[0]));
    expect(computeGlowCameraAxes(frames[59])).not.toEqual(computeGlowCameraAxes(frames[0]));
  });

  it('is rejected without motion, or with an invalid size or duration', () => {
    const invalidOptions = [{ knobs: { ...fern, swing: 0 } }, { width: 65 }, { width: '' }, { seconds: 600 }];
    expect(invalidOptions.map((overrides) => validateGlowLoop({ ...loop, ...overrides }).error.code)).toEqual(
      ['no-motion', 'bad-size', 'bad-size', 'bad-length'],
    );
  });
});

describe('submission sizing', () => {
  /** The GPU time of 60 submissions whose completion is reported `latencyMs` late. */
  function simulateBusyTimes(latencyMs, targetMs, workPerMs = () => 1e6) {
    const sizer = new SubmissionSizer(10_000, 40_000);
    return Array.from({ length: 60 }, (_, submission) => {
      const busyMs = sizer.size / workPerMs(submission);
      sizer.record(sizer.size, busyMs + latencyMs, targetMs);
      return busyMs;
    });
  }

  it('reaches the target duration, also after the GPU slows down', () => {
    const times = simulateBusyTimes(2, 30, (submission) => (submission < 30 ? 1e6 : 1e5));
    for (const busyMs of [times[29], times[59]]) expect(busyMs).toBeCloseTo(28, 0);
  });

  it.each([
    [6, 5],
    [100, 30],
  ])('does not shrink to zero when a latency of %i ms exceeds the target of %i ms', (latencyMs, targetMs) => {
    expect(simulateBusyTimes(latencyMs, targetMs).at(-1) / latencyMs).toBeCloseTo(1, 1);
  });
});

it('parses the common spellings of an image size', () => {
  for (const text of ['640x480', ' 640 × 480 ', '640X480', '640*480'])
    expect(unwrapResult(parseImageSize(text))).toEqual({ width: 640, height: 480 });
  expect(unwrapResult(parseImageSize('16384'))).toEqual({ width: 16384, height: 16384 });
  for (const text of ['', '0x4', '16385x1', '4k', '1.5x2']) expect(parseImageSize(text).ok).toBe(false);
});
