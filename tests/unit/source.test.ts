import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffMessages } from '#core/message/diff';
import { listBitFields } from '#core/message/bit-fields';
import { listNotices } from '#core/message/notices';
import { scanMessage } from '#core/message/outline';
import { buildWorld } from '#core/receiver/build';
import { toGrid } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import { moveListItem, withBitField, withMark, fixNotice, withStage } from '#core/sender/edits';
import { encodeMessage } from '#core/sender/encode';
import { patchSource } from '#core/sender/source/patch';
import { printSource, printStandaloneSource } from '#core/sender/source/print';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { parseSource } from '#core/sender/source/parse';
import { simplifyStroke, getDistanceToSegment } from '#core/sender/stroke';
import { createMessageArbitrary, getVectorBytes, decodeOrThrow, unwrapResult } from '../support/messages';

const NAMES = ['air', 'water', 'sand', 'soil', 'rock', 'ore'];
const assertProperty = (property) => fc.assert(property, { seed: 90, numRuns: 150 });
const parseMessage = (text, names = NAMES) => unwrapResult(parseSource(text, names).message);
const anyNames = fc.array(
  fc.constantFrom(...NAMES, 'lava', 'Lava', '3', '7', 'a+b', '"', ' x ', 'kind', 'start'),
  { minLength: 6, maxLength: 6 },
);

const SOURCE = `// A river
{ "seed": 7, /* lucky */ "stages": [ // only one
  {
    "grain": 1.62,   "budget": 12, // slow enough
    "gravity": { "AIR": 0.16, "4": -0.16 },
    "marks": [
      // Not yet: a lake

      // The river, west to east
      { "kind": "path", "material": "water", "radius": 0.03, "bends": [[0, 0.25], [1, 0.5]] }, // wet
      /* A nugget */
      { "kind": "dot", "material": 5, "radius": 0.010, "x": 0.25, "y": 0.9, "anchor": "under the surface" },
    ],
  },
] } // end
`;

describe('source text', () => {
  it('converts user units, and defaults omitted values to 0', () => {
    const { version, seed, stages } = parseMessage(SOURCE);
    expect([version, seed]).toEqual([0xc7, 7]);
    expect(stages[0]).toMatchObject({
      grain: 177,
      gravity: [10, 0, 0, 0, -10, 0],
      abundance: [0, 0, 0, 0, 0, 0],
    });
    expect(stages[0].marks[1]).toMatchObject({
      material: 5,
      radius: 10,
      anchor: 1,
      positions: [{ x: 1024, y: 3686 }],
    });
  });

  it('round-trips any message with any material names', async () => {
    await assertProperty(
      fc.property(
        createMessageArbitrary(),
        anyNames,
        (bytes, names) =>
          void expect(encodeMessage(parseMessage(printSource(decodeOrThrow(bytes), names), names))).toEqual(
            bytes,
          ),
      ),
    );
  });

  it('reports the location and raw value of each field', () => {
    const locations = [];
    parseSource(SOURCE, NAMES, locations);
    const { offset, length, quantized } = locations.find(({ path }) => path === 'stages[0].grain');
    expect([SOURCE.slice(offset, offset + length), quantized.raw]).toEqual(['1.62', 177]);
  });

  it.each([
    ['1.62', '2.5', 'Line 4, column 14: grain must be a number from 0.3 to 2.2; got 2.5.'],
    ['"budget": 12', '"budget": 1.5', 'budget must be an integer from 0 to 255'],
    ['"budget"', '"budjet"', 'a stage requires "budget"'],
    ['"AIR"', '"mud"', 'unknown key "mud" in gravity; expected one of "air", "water"'],
    ['"4"', '"0"', 'duplicate key "air"'],
    ['"water"', '"lava"', 'Line 10, column 37: material must be an integer from 0 to 5, or one of'],
    ['[1, 0.5]', '[1]', 'a bend must be [x, y]'],
    ['"x": 0.25', '"bends": [], "x": 0.25', 'a dot cannot have "bends"; it is positioned by "x", "y"'],
    ['"seed"', '"version": "0xC5", "seed"', 'budget requires version 0xC7; got 0xC5'],
    ['"seed": 7,', '"seed": 7', 'comma expected'],
    ['"seed"', '"Seed"', 'the key "Seed" must be written "seed"'],
    ['"seed"', "'seed'", 'single quotes'],
    ['"seed"', '“seed”', 'typographic quotes'],
    ['1.62', '1,62', 'Line 4, column 14: 1,62 has a decimal comma; expected 1.62.'],
    ['1.62', '−1.62', 'typographic minus'],
    ['"seed": 7', '"seed":\u00a07', 'U+00A0'],
  ])('reports the error when %s is replaced by %s', (validText, invalidText, expected) => {
    expect(parseSource(SOURCE.replace(validText, invalidText), NAMES).message.error.message).toContain(
      expected,
    );
  });
});

it('reports every error of a source at once, and none that follows from another', () => {
  const text = SOURCE.replace('"seed"', '“Seed”').replace('1.62', '2,5').replace('"path"', '"line"');
  expect(parseSource(text, NAMES).message.error.message.split('\n')).toEqual(
    [/typographic quotes/, /"Seed" must be/, /decimal comma/, /grain .* got 2.5/, /kind .* "line"/].map(
      (expected) => expect.stringMatching(expected),
    ),
  );
});

it('preserves a text’s own vocabulary and names through an edit', () => {
  const vocabulary = DEFAULT_VOCABULARY.map((material) => ({ ...material, name: `my ${material.name}` }));
  const message = parseMessage(SOURCE);
  const edited = { ...message, seed: 8 };
  expect(patchSource(printStandaloneSource(message, vocabulary), NAMES, edited)).toBe(
    printStandaloneSource(edited, vocabulary),
  );
});

describe('patching source text', () => {
  const message = parseMessage(SOURCE);
  const { marks } = message.stages[0];
  const patchSample = (edited) => patchSource(SOURCE, NAMES, edited);

  it('changes only the edited value', () => {
    expect(patchSample(message)).toBe(SOURCE);
    expect(patchSample(withMark(message, 0, 1, { positions: [{ x: 4095, y: 3686 }] }))).toBe(
      SOURCE.replace('"x": 0.25', '"x": 1'),
    );
  });

  it('adds an omitted value', () => {
    expect(patchSample(withStage(message, 0, { gravity: [10, 0, 0, -2, -10, 0] }))).toBe(
      SOURCE.replace('-0.16 }', '-0.16, "soil": -0.03 }'),
    );
  });

  it('moves a mark’s comments with it', () => {
    expect(patchSample(withStage(message, 0, { marks: moveListItem(marks, 1, 0) }))).toMatch(
      /A nugget \*\/\n.*"dot".*},\n.*a lake\n\n.*west to east\n.*"path".*} \/\/ wet\n {4}],/,
    );
  });

  it.each([
    ['\n// old idea\n\n// A\nDOT,\n// B\nDOT\n', '\n// old idea\n\n// B\nDOT\n'],
    ['DOT /* A */, DOT /* B */, DOT', 'DOT /* B */, DOT'],
  ])('deletes a mark’s own comments and no others, even among equal marks (%#)', (before, after) => {
    const dot = '{ "kind": "dot", "material": 1, "radius": 0, "x": 0, "y": 0 }';
    const createSource = (list) =>
      `{ "seed": 1, "stages": [{ "grain": 1, "budget": 1, "marks": [${list.replaceAll('DOT', dot)}] }] }`;
    const original = parseMessage(createSource(before));
    const edited = withStage(original, 0, { marks: original.stages[0].marks.slice(1) });
    expect(patchSource(createSource(before), NAMES, edited, { original })).toBe(createSource(after));
  });

  it('updates the names of renamed materials', () => {
    const names = NAMES.with(1, 'lava').with(2, 'water');
    expect(patchSource(SOURCE, NAMES, message, { newNames: names })).toBe(
      SOURCE.replace('"water"', '"lava"'),
    );
  });

  it('always gives text that encodes to the edited message, with the outer comments', async () => {
    await assertProperty(
      fc.property(
        fc.array(fc.tuple(createMessageArbitrary(), anyNames), { minLength: 1, maxLength: 3 }),
        (edits) => {
          let text = SOURCE;
          let names = NAMES;
          for (const [bytes, newNames] of edits) {
            text = patchSource(text, names, decodeOrThrow(bytes), { newNames });
            names = newNames;
            expect(encodeMessage(parseMessage(text, names))).toEqual(bytes);
          }
          expect(text).toMatch(/^\/\/ A river.*lucky.*only one.*\/\/ end\n$/s);
        },
      ),
    );
  });
});

describe('edits', () => {
  it('set one field and no other bit', async () => {
    await assertProperty(
      fc.property(createMessageArbitrary(), fc.nat(), (bytes, fieldIndex) => {
        const outline = scanMessage(bytes);
        const fields = outline.sections.flatMap((section) => listBitFields(outline, section, NAMES));
        const field = fields[fieldIndex % fields.length];
        const [ones, zeros] = [2 ** field.width - 1, 0].map((raw) => withBitField(bytes, field, raw));
        expect(
          ones.reduce((bits, byte, i) => bits + (byte ^ zeros[i]).toString(2).replaceAll('0', '').length, 0),
        ).toBe(field.width);
        expect(withBitField(ones, field, field.raw)).toEqual(bytes);
      }),
    );
  });

  it('fix every notice without changing the world', async () => {
    const original = decodeOrThrow(getVectorBytes('odd-marks'));
    let fixed = original;
    for (let i = 0; i < 5; i++) fixed = fixNotice(fixed, listNotices(scanMessage(encodeMessage(fixed)))[0]);
    expect(listNotices(scanMessage(encodeMessage(fixed)))).toEqual([]);
    const [before, after] = await Promise.all(
      [original, fixed].map((message) =>
        buildWorld(message, toGrid({ shape: 'solid', size: 18 }), referenceEngine),
      ),
    );
    expect(after.report.fingerprint).toBe(before.report.fingerprint);
  });

  it.each([
    [0, 2],
    [1, 31],
    [40, 31],
  ])('simplify a stroke of %i waves to at most %i bends', (waveCount, maxBendCount) => {
    const stroke = Array.from({ length: 800 }, (_, i) => ({
      x: 5 * i,
      y: Math.round(2000 + 900 * Math.sin((waveCount * i) / 127)),
    }));
    const bends = simplifyStroke(stroke);
    const distances = stroke.map((point) =>
      Math.min(...bends.slice(1).map((bend, i) => getDistanceToSegment(point, bends[i], bend))),
    );
    expect(bends.length).toBeLessThanOrEqual(maxBendCount);
    expect([bends[0], bends.at(-1)]).toEqual([stroke[0], stroke.at(-1)]);
    expect(bends.length === 31 || Math.max(...distances) <= 24).toBe(true);
  });
});

describe('a diff', () => {
  const valley = decodeOrThrow(getVectorBytes('valley'));
  const { marks } = valley.stages[0];
  const listDifferences = (edited) =>
    unwrapResult(diffMessages(getVectorBytes('valley'), encodeMessage(edited), NAMES)).map(
      ({ change, place }) => `${change} ${place}`,
    );

  it('is not shifted by an inserted mark', () => {
    const edited = withMark(
      withStage(valley, 0, {
        marks: [{ ...marks[3], material: 2, radius: 1, positions: [{ x: 9, y: 9 }] }, ...marks],
      }),
      0,
      2,
      { radius: 9 },
    );
    expect(listDifferences(edited)).toEqual(['added mark 1 of stage 1', 'changed mark 3 of stage 1, radius']);
  });

  it('reports only the moved mark, and only the removed bend', () => {
    expect(listDifferences(withStage(valley, 0, { marks: moveListItem(marks, 0, 6) }))).toEqual([
      'moved mark 7 of stage 1',
    ]);
    expect(listDifferences(withMark(valley, 0, 0, { positions: marks[0].positions.slice(1) }))).toEqual([
      'removed mark 1 of stage 1, bend 1',
    ]);
  });

  it('finds a difference exactly when the bytes differ', async () => {
    await assertProperty(
      fc.property(createMessageArbitrary(), fc.nat(), (bytes, bit) => {
        const flipped = bytes.map((byte, i) =>
          i === (bit >> 3) % bytes.length ? byte ^ (1 << (bit % 8)) : byte,
        );
        expect(unwrapResult(diffMessages(bytes, bytes, NAMES))).toEqual([]);
        if (!scanMessage(flipped).error)
          expect(unwrapResult(diffMessages(bytes, flipped, NAMES))).not.toEqual([]);
      }),
    );
  });
});
