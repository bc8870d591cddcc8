import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { parseStoredText, parseStoredValue, type StoredFormat } from '#core/input/stored-format';

const NOTE_FORMAT: StoredFormat<{ title: string; tags: string[] }> = {
  name: 'test-note',
  description: 'note',
  version: 3,
  schema: z.strictObject({ title: z.string(), tags: z.array(z.string()) }),
  migrations: {
    1: ({ heading }) => ({ title: heading }),
    2: (body) => ({ ...body, tags: [] }),
  },
  errorCodes: { invalid: 'bad-note', wrongFormat: 'not-a-note' },
};
const HEADER = { format: 'test-note', formatVersion: 3 };

describe('a stored format', () => {
  test.each([
    { formatVersion: 1, heading: 'Hill' },
    { formatVersion: 2, title: 'Hill' },
    { formatVersion: 3, title: 'Hill', tags: [] },
  ])('parses version $formatVersion as the current version, without the header', (file) => {
    expect(parseStoredText(JSON.stringify({ ...HEADER, ...file }), NOTE_FORMAT)).toEqual({
      ok: true,
      value: { title: 'Hill', tags: [] },
    });
  });

  test.each([
    [null, 'not-a-note', 'must be "test-note"; got none'],
    [[HEADER], 'not-a-note', 'got none'],
    [{ ...HEADER, format: 'other' }, 'not-a-note', 'got "other"'],
    [{ ...HEADER, formatVersion: 4 }, 'newer-format', 'version 4; the maximum supported version is 3'],
    [{ ...HEADER, formatVersion: 0 }, 'bad-note', 'At formatVersion: expected 3; got 0'],
    [{ ...HEADER, formatVersion: 1.5 }, 'bad-note', 'got 1.5'],
    [{ ...HEADER, formatVersion: '3' }, 'bad-note', 'got "3"'],
    [{ format: 'test-note' }, 'bad-note', 'At formatVersion: expected 3; got none'],
    [{ ...HEADER, formatVersion: 1, heading: 7 }, 'bad-note', 'At title'],
  ])('rejects %j with %s', (value, code, message) => {
    expect(parseStoredValue(value, NOTE_FORMAT)).toMatchObject({
      ok: false,
      error: { code, message: expect.stringContaining(message) as string },
    });
  });

  test('needs no "format" key when its name is null', () => {
    const file = { formatVersion: 3, title: 'Hill', tags: [] };
    expect(parseStoredValue(file, { ...NOTE_FORMAT, name: null }).ok).toBe(true);
  });

  test('reports a syntax error as bad JSON', () => {
    expect(parseStoredText('{', NOTE_FORMAT)).toMatchObject({ error: { code: 'bad-json' } });
  });
});
