import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_MESSAGE_BYTES } from '#core/input/limits';
import { decodeMessage } from '#core/message/decode';
import { formatFieldBits, listBitFieldsAt, listBitFields } from '#core/message/bit-fields';
import { getMessageLayout } from '#core/message/layout';
import { listNotices } from '#core/message/notices';
import { scanMessage } from '#core/message/outline';
import { summarizeSection } from '#core/message/summaries';
import { encodeMessage } from '#core/sender/encode';
import {
  createMessageArbitrary,
  getVectorBytes,
  createLargestMessage,
  decodeOrThrow,
  vectors,
} from '../support/messages';

const NAMES = ['air', 'water', 'sand', 'soil', 'rock', 'ore'];
const assertProperty = (property) => fc.assert(property, { seed: 90, numRuns: 200 });
const listAllFields = (bytes) => {
  const outline = scanMessage(bytes);
  return outline.sections.flatMap((section) => listBitFields(outline, section, NAMES));
};

describe('decoding and encoding', () => {
  it('decodes valley as the specification defines it', () => {
    const { version, seed, stages } = decodeOrThrow(getVectorBytes('valley'));
    expect([version, seed, stages.length]).toEqual([0xc7, 0xc0ffee27, 1]);
    expect(stages[0]).toMatchObject({
      abundance: [0, -12, -20, 4, 1, -12],
      gravity: [18, 4, 0, -2, -14, -18],
      grain: 235,
      budget: 12,
    });
    expect(stages[0].marks[3]).toEqual({
      kind: 'dot',
      radius: 50,
      material: 4,
      spare: 0,
      anchor: 3,
      start: 0,
      thickness: 2,
      positions: [{ x: 0xc7a, y: 0x4cd }],
    });
  });

  it('round-trips every vector', () => {
    for (const { name } of [...vectors.worlds, ...vectors.edges])
      expect(encodeMessage(decodeOrThrow(getVectorBytes(name)))).toEqual(getVectorBytes(name));
  });

  it('round-trips any valid message, unused bits included', async () => {
    await assertProperty(
      fc.property(
        createMessageArbitrary(),
        (bytes) => void expect(encodeMessage(decodeOrThrow(bytes))).toEqual(bytes),
      ),
    );
  });

  it('round-trips the largest valid message', () => {
    const bytes = createLargestMessage();
    expect(bytes.length).toBe(MAX_MESSAGE_BYTES);
    expect(Buffer.from(encodeMessage(decodeOrThrow(bytes))).equals(bytes)).toBe(true);
  });

  it('rejects every prefix as truncated at its length, and lists its complete fields', async () => {
    await assertProperty(
      fc.property(createMessageArbitrary(), fc.nat(), (bytes, prefixLength) => {
        const prefix = bytes.subarray(0, prefixLength % bytes.length);
        expect(decodeMessage(prefix).error).toMatchObject({ code: 'truncated', offset: prefix.length });
        expect(listAllFields(prefix)).toEqual(
          listAllFields(bytes).filter(({ offset, length }) => offset + length <= prefix.length),
        );
      }),
    );
  });

  it('returns a message or a printable error for corrupted bytes', async () => {
    await assertProperty(
      fc.property(
        createMessageArbitrary(),
        fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }),
        (bytes, corruptions) => {
          for (const [index, value] of corruptions) bytes[index % bytes.length] = value;
          const decoded = decodeMessage(bytes);
          const outline = scanMessage(bytes);
          if (decoded.ok) expect(encodeMessage(decoded.value)).toEqual(bytes);
          else expect(decoded.error.offset).toBeLessThanOrEqual(bytes.length);
          for (const section of outline.sections)
            expect(summarizeSection(outline, section, NAMES)).not.toMatch(/undefined|NaN/);
          for (const field of listAllFields(bytes)) expect(field.meaning).not.toMatch(/undefined|NaN/);
        },
      ),
    );
  });

  it('throws for a value outside its field’s range', () => {
    const message = decodeOrThrow(getVectorBytes('valley'));
    const [stage] = message.stages;
    const withStage = (changes, version = 0xc7) => ({
      ...message,
      version,
      stages: [{ ...stage, ...changes }],
    });
    expect(() => encodeMessage(withStage({ grain: 256 }))).toThrow(RangeError);
    expect(() => encodeMessage(withStage({ gravity: [128, 0, 0, 0, 0, 0] }))).toThrow(RangeError);
    expect(() => encodeMessage(withStage({ marks: [{ ...stage.marks[0], radius: 64 }] }))).toThrow(
      RangeError,
    );
    expect(() => encodeMessage(withStage({}, 0xc6))).toThrow(
      'stages[0].budget must be null in version 0xC6; got 12',
    );
    expect(() => encodeMessage(withStage({ budget: null }, 0xc5))).toThrow(RangeError);
  });
});

it.each([
  [0xc5, [6, 20, 2, 2], { hasBudget: false, hasDepth: false }],
  [0xc6, [6, 20, 3, 3], { hasBudget: false, hasDepth: true }],
  [0xc7, [6, 21, 3, 3], { hasBudget: true, hasDepth: true }],
])(
  'derives the section lengths and capabilities of version %i from the field table',
  (version, lengths, capabilities) => {
    const layout = getMessageLayout(version);
    const sections = [layout.header, layout.stage, layout.marks.dot, layout.marks.path];
    expect(sections.map(({ byteLength }) => byteLength)).toEqual(lengths);
    expect(layout).toMatchObject(capabilities);
  },
);

describe('the bit fields', () => {
  it('cover every bit once and in order, under paths that are unique', async () => {
    await assertProperty(
      fc.property(createMessageArbitrary(), (bytes) => {
        const fields = listAllFields(bytes);
        const bits = fields.map((field) => formatFieldBits(field).replace(/[. ]/g, '')).join('');
        expect(bits).toBe(Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join(''));
        let bit = 0;
        expect(fields.map((field) => 8 * field.offset + field.bit)).toEqual(
          fields.map(({ width }) => (bit += width) - width),
        );
        expect(new Set(fields.map(({ path }) => path)).size).toBe(fields.length);
      }),
    );
  });

  it('split a packed byte', () => {
    const fields = listBitFieldsAt(scanMessage(getVectorBytes('valley')), 29, NAMES);
    expect(fields.map((field) => [formatFieldBits(field), field.label, field.meaning])).toEqual([
      ['01......', 'anchor', 'under the surface'],
      ['..000...', 'start', '0/8 of the height'],
      ['.....001', 'thickness', '1/8 of the height'],
    ]);
  });
});

describe('notices', () => {
  it('gives the code and offset of each redundant value', () => {
    expect(
      listNotices(scanMessage(getVectorBytes('odd-marks'))).map(({ code, offset }) => `${code} ${offset}`),
    ).toEqual(['spare-bits 28', 'high-material 28', 'ignored-depth 29', 'high-material 34', 'no-bends 43']);
  });

  it('are empty for valley', () => {
    expect(listNotices(scanMessage(getVectorBytes('valley')))).toEqual([]);
  });
});
