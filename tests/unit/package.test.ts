// The exported library, in Node. tests/browser/installed.spec.ts has it installed, and in pages.
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as ninety from '../../src/package';
import { sha256 } from '../support/files';
import {
  createMessageArbitrary,
  getVectorBytes,
  getExpectedBuild,
  getVectorText,
  vectors,
} from '../support/messages';

const { build, decode, encode, fingerprint, NinetyError, toLink } = ninety;
const LINK = `ninety://world/${getVectorText('valley')}`;
const SMALL = { shape: 'flat', size: 64 };
const SLOW = { shape: 'flat', size: 2048 };
const captureErrorInfo = (action) =>
  (async () => action())().then(
    () => null,
    (error) => (expect(error).toBeInstanceOf(NinetyError), [error.code, error.offset]),
  );

it('exports exactly the documented names', () => {
  expect(Object.keys(ninety).sort().join(' ')).toBe(
    'DEFAULT_VOCABULARY NinetyError build decode encode fingerprint toLink',
  );
});

describe('the codec', () => {
  it('reads every form of a message', () => {
    const bytes = getVectorBytes('valley');
    const offsetView = Buffer.concat([Buffer.alloc(3), bytes]).subarray(3);
    const forms = [
      LINK,
      `https://game.test/play?level=2#${getVectorText('valley')}`,
      getVectorText('valley'),
    ];
    for (const form of [...forms, offsetView.toString('hex'), bytes, bytes.buffer, offsetView, decode(bytes)])
      expect(toLink(form)).toBe(LINK);
  });

  it('round-trips any message', async () => {
    const roundTrip = (bytes) => void expect(encode(decode(bytes))).toEqual(bytes);
    await fc.assert(fc.property(createMessageArbitrary(), roundTrip), { seed: 90 });
  });

  it.each(vectors.refusals)('refuses $name', async ({ message, code, offset }) => {
    expect(await captureErrorInfo(() => decode(Buffer.from(message, 'base64url')))).toEqual([code, offset]);
  });

  const valley = decode(LINK);
  it.each([
    ['nothing', null],
    ['a number', 7],
    ['a seed too large', { ...valley, seed: 2 ** 32 }],
    ['no stages', { ...valley, stages: [] }],
    ['an unknown version', { ...valley, version: 1 }],
    ['a stage without fields', { ...valley, stages: [{}] }],
  ])('neither encodes nor builds %s', async (_, message) => {
    expect(await captureErrorInfo(() => encode(message))).toEqual(['bad-message', null]);
    expect(await captureErrorInfo(() => build(message, SMALL))).toEqual(['bad-message', null]);
  });

  it('names an out-of-range value and its range', () => {
    expect(() => toLink({ ...valley, seed: 0.5 })).toThrow(/seed .* from 0 to 4294967295; got 0.5/);
  });
});

describe('a build', () => {
  it('matches the vectors for concurrent calls with different thread counts', async () => {
    const requests = [
      ['valley', 'flat', 256, undefined],
      ['two-stage', 'solid', 32, 1],
      ['odd-marks', 'flat', 50, 2],
    ];
    const worlds = await Promise.all(
      requests.map(([name, shape, size, threads]) => build(getVectorText(name), { shape, size, threads })),
    );
    for (const [i, [name, shape, size]] of requests.entries()) {
      const { fingerprint: expected, counts, stamped } = getExpectedBuild(name, shape, size);
      const { cells, marks } = worlds[i];
      expect(worlds[i]).toMatchObject({ shape, size, fingerprint: expected, counts });
      expect([sha256(cells), await fingerprint(cells)]).toEqual([expected, expected]);
      expect(marks.map((mark) => mark.stamped)).toEqual(stamped);
    }
    expect(worlds[1].engine).toBe('CPU, 1 thread');
  });

  it('reports progress, can be cancelled while it runs or waits, and does not affect the next build', async () => {
    const firstController = new AbortController();
    const secondController = new AbortController();
    const fractions = [];
    const onProgress = (fraction) => (fractions.push(fraction), firstController.abort('abort running'));
    const running = build(LINK, { ...SLOW, signal: firstController.signal, onProgress });
    const waiting = build(LINK, { ...SLOW, signal: secondController.signal });
    secondController.abort('abort waiting');
    await expect(waiting).rejects.toBe('abort waiting');
    expect(fractions).toEqual([]);
    await expect(running).rejects.toBe('abort running');
    await expect(build(LINK, { ...SMALL, signal: firstController.signal })).rejects.toBe('abort running');

    const next = await build(LINK, { ...SMALL, onProgress });
    expect(next.fingerprint).toBe(getExpectedBuild('valley', 'flat', 64).fingerprint);
    expect([fractions[0] < 1, fractions.at(-1)]).toEqual([true, 1]);
  });

  it('rejects with what its callback throws', async () => {
    const callbackError = new Error('callback error');
    const onProgress = () => {
      throw callbackError;
    };
    for (const grid of [SLOW, SMALL])
      await expect(build(LINK, { ...grid, onProgress })).rejects.toBe(callbackError);
  });

  it.each([
    [null, 'bad-option'],
    [{ ...SMALL, signal: new AbortController() }, 'bad-option'],
    [{ ...SMALL, onProgress: 5 }, 'bad-option'],
    [undefined, 'bad-option'],
    [{ ...SMALL, tidy: true }, 'bad-option'],
    [{ ...SMALL, maxupdates: 1000 }, 'bad-option'],
    [{ shape: 'round', size: 64 }, 'bad-option'],
    [{ shape: 'flat', size: '64' }, 'bad-option'],
    [{ ...SMALL, threads: 0 }, 'bad-option'],
    [{ ...SMALL, maxUpdates: NaN }, 'bad-option'],
    [{ shape: 'flat', size: 63 }, 'bad-size'],
    [{ shape: 'solid', size: 512 }, 'bad-size'],
    [{ ...SMALL, maxUpdates: 1000 }, 'too-costly'],
  ])('refuses %j', async (options, code) => {
    expect(await captureErrorInfo(() => build(LINK, options))).toEqual([code, null]);
  });

  it('names an invalid option and its value', async () => {
    await expect(build(LINK, { shape: 'flat', size: '64' })).rejects.toThrow(
      '`size` must be a number; got "64".',
    );
  });
});
