import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffMessages } from '#core/message/diff';
import { alignLists } from '#core/message/edit-distance';
import { encodeMessage } from '#core/sender/encode';
import { patchSource } from '#core/sender/source/patch';
import { printSource } from '#core/sender/source/print';
import { getVectorBytes, createLargestMessage, decodeOrThrow, unwrapResult } from '../support/messages';

const NAMES = ['air', 'water', 'sand', 'soil', 'rock', 'ore'];
const valley = decodeOrThrow(getVectorBytes('valley'));
const createDot = (x, y, changes) => ({
  kind: 'dot',
  radius: 20,
  material: 5,
  spare: 0,
  anchor: 0,
  start: 0,
  thickness: 0,
  positions: [{ x, y }],
  ...changes,
});
const createPath = (xs) => createDot(0, 0, { kind: 'path', positions: xs.map((x) => ({ x, y: 100 })) });
const withStages = (stages) => ({ ...valley, stages });
const withMarks = (marks) => withStages([{ ...valley.stages[0], marks }]);
const listEdits = (before, after) =>
  unwrapResult(diffMessages(encodeMessage(before), encodeMessage(after), NAMES)).map(
    ({ change, place }) => `${change} ${place}`,
  );

describe('a diff reports only the edits that were made', () => {
  const [a, b, c] = [500, 2000, 3500].map((x) => createDot(x, 500));

  it('for a mark inserted before one that is displaced', () => {
    expect(
      listEdits(withMarks([a, b, c]), withMarks([a, createDot(900, 3000), createDot(2100, 560), c])),
    ).toEqual(['added mark 2 of stage 1', 'changed mark 3 of stage 1, position']);
  });

  it('for a mark deleted and a similar one appended', () => {
    expect(listEdits(withMarks([a, b, c]), withMarks([b, c, createDot(600, 3000)]))).toEqual([
      'removed mark 1 of stage 1',
      'added mark 3 of stage 1',
    ]);
  });

  it('for a mark replaced by an unrelated one', () => {
    expect(listEdits(withMarks([a, b]), withMarks([a, createPath([10, 4000])]))).toEqual([
      'removed mark 2 of stage 1',
      'added mark 2 of stage 1',
    ]);
  });

  it('for a path replaced by one of another shape, but not for one that is dragged far', () => {
    const before = withMarks([createPath([0, 1000])]);
    expect(listEdits(before, withMarks([createPath([4000, 2000])]))).toEqual([
      'removed mark 1 of stage 1',
      'added mark 1 of stage 1',
    ]);
    expect(listEdits(before, withMarks([createPath([3000, 4000])]))).toEqual([
      'changed mark 1 of stage 1, bend 1',
      'changed mark 1 of stage 1, bend 2',
    ]);
  });

  it('for a mark that is reordered and edited', () => {
    expect(listEdits(withMarks([a, b, c]), withMarks([b, c, { ...a, radius: 3 }]))).toEqual([
      'moved mark 3 of stage 1',
      'changed mark 3 of stage 1, radius',
    ]);
  });

  it('for an edit among duplicates', () => {
    expect(listEdits(withMarks([a, a, a, b]), withMarks([c, a, { ...a, radius: 3 }, a]))).toEqual([
      'removed mark 4 of stage 1',
      'added mark 1 of stage 1',
      'changed mark 3 of stage 1, radius',
    ]);
  });

  it('for a bend inserted before one that is displaced', () => {
    expect(
      listEdits(withMarks([createPath([0, 2000, 4000])]), withMarks([createPath([0, 1000, 2050, 4000])])),
    ).toEqual(['added mark 1 of stage 1, bend 2', 'changed mark 1 of stage 1, bend 3']);
  });

  it('for a stage deleted, the next edited and another appended', () => {
    const [first, second, third] = ['valley', 'haze', 'crags'].map(
      (name) => decodeOrThrow(getVectorBytes(name)).stages[0],
    );
    expect(listEdits(withStages([first, second]), withStages([{ ...second, grain: 1 }, third]))).toEqual([
      'removed stage 1',
      'added stage 2',
      'changed stage 1, grain',
    ]);
  });

  it('in the largest message, whose marks are all equal', () => {
    const before = decodeOrThrow(createLargestMessage());
    const stages = before.stages.map((stage) => ({
      ...stage,
      marks: stage.marks.with(100, { ...stage.marks[100], radius: 1 }),
    }));
    const edits = listEdits(before, { ...before, stages });
    expect(edits).toEqual(stages.map((_, index) => `changed mark 101 of stage ${index + 1}, radius`));
  });
});

describe('an alignment', () => {
  const model = { getFeatures: ({ value }) => value, getCost: (a, b) => Math.abs(a - b) / 8, maxMoveCost: 0 };
  const createItems = (values) => values.map((value) => ({ value }));

  function findMinimumCost(before, after) {
    if (before.length === 0 || after.length === 0) return before.length + after.length;
    return Math.min(
      1 + findMinimumCost(before.slice(1), after),
      1 + findMinimumCost(before, after.slice(1)),
      model.getCost(before[0], after[0]) + findMinimumCost(before.slice(1), after.slice(1)),
    );
  }

  it('without moves costs as little as an exhaustive search finds', async () => {
    const values = fc.array(fc.nat(30), { maxLength: 6 });
    const property = fc.property(values, values, (before, after) => {
      const alignment = alignLists(createItems(before), createItems(after), model);
      const savings = alignment.map((from, to) =>
        from === null ? 0 : 2 - model.getCost(before[from], after[to]),
      );
      expect(savings.reduce((cost, saving) => cost - saving, before.length + after.length)).toBe(
        findMinimumCost(before, after),
      );
    });
    await fc.assert(property, { seed: 90, numRuns: 300 });
  });

  it('evaluates each pair about once, and only the diagonal of equal lists', () => {
    const countCalls = (offset) => {
      let callCount = 0;
      const getCost = (a, b) => (callCount++, model.getCost(a, b));
      const values = Array.from({ length: 255 }, (_, index) => 2 * index);
      alignLists(createItems(values), createItems(values.map((value) => value + offset)), {
        ...model,
        getCost,
      });
      return callCount;
    };
    expect(countCalls(0)).toBe(255);
    expect(countCalls(1)).toBeLessThanOrEqual(255 ** 2 + 2);
  });
});

it('keeps the comment of a mark in source text when all of the mark changes at once', () => {
  const source = printSource(withMarks([createDot(100, 100)]), NAMES).replace(
    '"radius"',
    '/* gold */ "radius"',
  );
  const edited = withMarks([createDot(4000, 4000, { radius: 2, material: 1 })]);
  expect(patchSource(source, NAMES, edited)).toContain('/* gold */');
});
