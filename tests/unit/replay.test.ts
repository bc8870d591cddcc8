import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createEditedExportInput } from '#core/export/edited';
import { FORMAT_NAMES } from '#core/export/formats';
import { DEFAULT_EXPORT_OPTIONS } from '#core/export/options';
import { EditedField } from '#core/play/edited-field';
import { parseReplayLog, serializeReplayLog } from '#core/play/log';
import { checkReplayTarget, createInitialBuild, createReplayLog, applyReplayLog } from '#core/play/replay';
import { describeSurvival } from '#core/play/survival';
import { buildWorld } from '#core/receiver/build';
import { toGrid } from '#core/receiver/grid';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { openFile } from '#core/world/open-input';
import { CpuEngine } from '#engines/cpu/engine';
import { exportAllFiles, toCubeCoordinates } from '../support/exports';
import { readLogFixture } from '../support/logs';
import { getVectorBytes, decodeOrThrow, getVectorText, unwrapResult } from '../support/messages';

/** `applyEdits` edits a new copy of the solid on each call. */
async function buildReferenceSolid(name, size) {
  const built = await buildWorld(
    decodeOrThrow(getVectorBytes(name)),
    toGrid({ shape: 'solid', size }),
    new CpuEngine(1, () => undefined),
  );
  async function applyEdits(edits, tidy = false) {
    const edited = new EditedField(createInitialBuild(built, tidy));
    for (const edit of edits) edited.apply(edit);
    const site = { name, message: getVectorText(name), size, tidy, vocabulary: DEFAULT_VOCABULARY };
    return {
      edited,
      log: await createReplayLog(site, edited, { position: [1.5, 1.5, size], yaw: 0, pitch: 0 }),
    };
  }
  return { built, applyEdits };
}

const SIZE = 16;
const { built, applyEdits } = await buildReferenceSolid('valley', SIZE);
const cell = [0, 1, 2].map(() => fc.nat(SIZE - 1));
const anyEdit = fc.oneof(
  fc.tuple(fc.constant('mine'), ...cell),
  fc.tuple(fc.constant('blast'), ...cell, fc.integer({ min: 1, max: 8 })),
  fc.tuple(fc.constant('build'), ...cell, fc.integer({ min: 1, max: 5 })),
);
const isSameBytes = (a, b) => Buffer.compare(a, b) === 0;

/** Follows docs/play.md, independently of the code under test. */
function computeExpectedCells(start, edits) {
  const getWrappedDistance = (a, b) => Math.min(Math.abs(a - b), SIZE - Math.abs(a - b));
  return start.map((initialMaterial, index) => {
    const [x, y, z] = toCubeCoordinates(index, SIZE);
    const lastEdit = edits.findLast(
      ([kind, ex, ey, ez, r]) =>
        getWrappedDistance(x, ex) ** 2 + getWrappedDistance(y, ey) ** 2 + (z - ez) ** 2 <=
        (kind === 'blast' ? r * r + r : 0),
    );
    return !lastEdit ? initialMaterial : lastEdit[0] === 'build' ? lastEdit[4] : 0;
  });
}

it('replays any sequence of edits, undos and redos to the identical field, and counts the changed marked cells', async () => {
  const steps = fc.array(fc.oneof({ weight: 2, arbitrary: anyEdit }, fc.constantFrom('undo', 'redo')), {
    maxLength: 16,
    size: 'max',
  });
  const totalDamage = { dug: 0, filled: 0 };
  const property = fc.asyncProperty(steps, fc.boolean(), async (actions, tidy) => {
    const { edited, log: empty } = await applyEdits([], tidy);
    const start = edited.field.cells.slice();
    for (const step of actions) void (typeof step === 'string' ? edited[step]() : edited.apply(step));
    const log = unwrapResult(
      parseReplayLog(serializeReplayLog(await createReplayLog(empty, edited, empty.pose))),
    );
    const replayed = unwrapResult(await applyReplayLog(log, createInitialBuild(built, log.tidy)));
    expect(isSameBytes(replayed.field.cells, edited.field.cells)).toBe(true);
    expect(isSameBytes(replayed.field.cells, computeExpectedCells(start, log.edits))).toBe(true);

    const { cells, clamps } = built.field;
    const changed = cells.filter((material, i) => clamps[i] > 0 && edited.field.cells[i] !== material);
    const dug = changed.filter((material) => material > 0).length;
    expect([edited.damage, replayed.damage]).toEqual(Array(2).fill({ dug, filled: changed.length - dug }));
    for (const key in totalDamage) totalDamage[key] += edited.damage[key];

    while (replayed.edits.length > 0) replayed.undo();
    expect([isSameBytes(replayed.field.cells, start), replayed.damage]).toEqual([
      true,
      { dug: 0, filled: 0 },
    ]);
  });
  const emptyMarkedIndex = built.field.clamps.findIndex((mark, i) => mark > 0 && built.field.cells[i] === 0);
  const fillExample = [[['build', ...toCubeCoordinates(emptyMarkedIndex, SIZE), 3]], true];
  await fc.assert(property, { seed: 90, numRuns: 100, examples: [fillExample] });
  expect(Math.min(totalDamage.dug, totalDamage.filled)).toBeGreaterThan(0);
});

it('reports survival of the build separately from edited cells', async () => {
  const markedIndex = built.field.clamps.findIndex((mark, i) => mark > 0 && built.field.cells[i] > 0);
  const [before, after] = await Promise.all([
    applyEdits([]),
    applyEdits([['mine', ...toCubeCoordinates(markedIndex, SIZE)]]),
  ]);
  const getRows = ({ edited }) => describeSurvival(edited.report, edited.damage);
  const held = built.field.clamps.filter(Boolean).length;
  expect(getRows(after)[0]).toEqual(getRows(before)[0]);
  expect([getRows(before)[1][2], getRows(after)[1][2]]).toEqual([`0 of ${held}`, `1 of ${held}`]);
});

describe('a replay log', () => {
  const text = readLogFixture();
  const log = unwrapResult(parseReplayLog(text));
  const getErrorCode = (changes) =>
    parseReplayLog(JSON.stringify({ ...JSON.parse(text), ...changes })).error?.code;

  it('of version 1 still replays, and serializes to the same text', async () => {
    expect(unwrapResult(await applyReplayLog(log, createInitialBuild(built, true))).edits).toHaveLength(5);
    expect(serializeReplayLog(log)).toBe(text);
  });

  it('maps the stored standpoint to the pose and back', () => {
    const standpoint = { place: [1, 2, 3], turn: 0.5, pitch: -0.25 };
    const parsed = unwrapResult(parseReplayLog(JSON.stringify({ ...JSON.parse(text), standpoint })));
    expect(parsed.pose).toEqual({ position: [1, 2, 3], yaw: 0.5, pitch: -0.25 });
    expect(JSON.parse(serializeReplayLog(parsed)).standpoint).toEqual(standpoint);
  });

  it('parses with a BOM, CRLF, other indentation and another name', () => {
    const resaved = `\ufeff${JSON.stringify({ ...JSON.parse(text), name: 'Mine' }, null, '\t')}`;
    expect(unwrapResult(parseReplayLog(resaved.replaceAll('\n', '\r\n')))).toEqual({ ...log, name: 'Mine' });
  });

  it('is rejected when any value that determines the field is corrupted', async () => {
    const getChecksummedValues = ({ message, size, fingerprint, tidy, editedFingerprint, edits }) => [
      message,
      size,
      fingerprint,
      tidy,
      editedFingerprint,
      edits,
    ];
    const damage = fc.tuple(
      fc.noBias(fc.nat(text.length - 1)),
      fc.constantFrom(0, 1, 1, 1, 22, 2000),
      fc.constantFrom('', ...'0179aZ,"]-'),
    );
    const property = fc.property(damage, ([offset, deletedCount, insertedText]) => {
      const read = parseReplayLog(text.slice(0, offset) + insertedText + text.slice(offset + deletedCount));
      if (read.ok) expect(getChecksummedValues(read.value)).toEqual(getChecksummedValues(log));
    });
    await fc.assert(property, { seed: 90, numRuns: 2000 });
    for (const changes of [
      { edits: log.edits.slice(1) },
      { edits: log.edits.toReversed() },
      { tidy: false },
      { size: 18 },
    ])
      expect(getErrorCode(changes)).toBe('damaged-log');
  });

  it('reports the cause and the path of an error', () => {
    const getErrorMessage = (changes) =>
      parseReplayLog(serializeReplayLog({ ...log, ...changes })).error.message;
    expect(getErrorMessage({ edits: [log.edits[0], ['mine', 0, 16, 0]] })).toBe(
      'At edits[1]: cell (0, 16, 0) is outside the grid 16³.',
    );
    expect(getErrorMessage({ edits: [['blast', 0, 0, 0, 9]] })).toMatch(/^At edits\[0\]/);
    expect(getErrorMessage({ message: log.message.slice(0, 40) })).toMatch(/^At message/);
    expect(
      [{ formatVersion: 2 }, { format: 'ninety-world' }, { edits: Array(100_001).fill(0) }].map(getErrorCode),
    ).toEqual(['newer-format', 'not-a-log', 'too-large']);
  });

  it('is rejected for another message, size or build, and for a wrong editedFingerprint', async () => {
    expect(checkReplayTarget(log, log).ok).toBe(true);
    for (const other of [{ message: getVectorText('hills') }, { size: 32 }])
      expect(checkReplayTarget(log, { ...log, ...other }).error.code).toBe('other-world');
    const hills = (await buildReferenceSolid('hills', SIZE)).built;
    expect((await applyReplayLog(log, createInitialBuild(hills, true))).error.code).toBe('other-world');
    expect((await applyReplayLog(log, createInitialBuild(built, false))).error.code).toBe('damaged-log');
  });
});

it.each(FORMAT_NAMES.filter((format) => !['raw', 'npy'].includes(format)))(
  'an edited %s does not open as the plain world',
  async (format) => {
    const { edited, log } = await applyEdits([['blast', 8, 8, 4, 3]]);
    const files = exportAllFiles(
      format,
      createEditedExportInput(
        log,
        decodeOrThrow(getVectorBytes('valley')),
        edited.field,
        DEFAULT_EXPORT_OPTIONS,
      ),
    );
    const file = files['w.r16.json'] ?? files['w-unity.json'] ?? Object.values(files)[0];
    const { error } = await openFile(file, { names: [] });
    expect(error).toMatchObject({
      code: 'edited-export',
      message: expect.stringContaining(getVectorText('valley')),
    });
  },
);
