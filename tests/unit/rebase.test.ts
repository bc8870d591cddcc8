import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listSearchChanges } from '#core/search/changes';
import { SeededRandom } from '#core/search/seeded-random';
import { offsetStageValue } from '#core/search/edits';
import { mutateMessage } from '#core/search/mutate';
import { rebaseMessage } from '#core/search/rebase';
import { withMark, withStage } from '#core/sender/edits';
import { encodeMessage } from '#core/sender/encode';
import { createMessageArbitrary, getVectorBytes, decodeOrThrow } from '../support/messages';

const base = decodeOrThrow(getVectorBytes('valley'));
const [firstMark] = base.stages[0].marks;
const newDot = { ...firstMark, kind: 'dot', material: 5, radius: 63, positions: [{ x: 7, y: 9 }] };
const prependDot = (message) => withStage(message, 0, { marks: [newDot, ...message.stages[0].marks] });
const applyResult = (current, result, superseded = []) =>
  rebaseMessage(current, { base, result, superseded });

describe('applying a search result to an edited message', () => {
  it('keeps an inserted mark, and reverts the previous result', async () => {
    const property = fc.property(fc.nat(), (seed) => {
      const random = new SeededRandom(seed);
      const [first, second] = [1, 2].map(() => mutateMessage(base, 'bold', [], random));
      const afterFirst = applyResult(prependDot(base), first);
      expect(afterFirst).toEqual(prependDot(first));
      expect(applyResult(afterFirst, second, [first])).toEqual(prependDot(second));
      expect(applyResult(afterFirst, base, [first])).toEqual(prependDot(base));
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('keeps edited values, except those that the result changes', () => {
    const current = offsetStageValue(
      offsetStageValue({ ...base, seed: 2027 }, 'gravity', 0, 5),
      'gravity',
      1,
      5,
    );
    expect(applyResult(current, offsetStageValue(base, 'gravity', 1, -3))).toEqual(
      offsetStageValue(offsetStageValue({ ...base, seed: 2027 }, 'gravity', 0, 5), 'gravity', 1, -3),
    );
  });

  it('changes the last stage after the user appends one', () => {
    const current = { ...base, stages: [...base.stages, { ...base.stages[0], marks: [] }] };
    expect(applyResult(current, offsetStageValue(base, 'gravity', 1, -3))).toEqual(
      offsetStageValue(current, 'gravity', 1, -3),
    );
  });

  it('does not restore a deleted mark or remove an added bend', () => {
    const positions = firstMark.positions.map(({ x, y }) => ({ x, y: y + 1 }));
    const result = withMark(base, 0, 0, { positions });
    const withoutMark = withStage(base, 0, { marks: base.stages[0].marks.slice(1) });
    const withBend = withMark(base, 0, 0, { positions: [{ x: 1, y: 1 }, ...firstMark.positions] });
    expect(applyResult(withoutMark, result)).toEqual(withoutMark);
    expect(applyResult(withBend, result)).toEqual(withBend);
  });

  it('returns an encodable message for any current message', async () => {
    const property = fc.property(
      createMessageArbitrary().map(decodeOrThrow),
      createMessageArbitrary().map(decodeOrThrow),
      fc.nat(),
      (original, current, seed) => {
        const result = mutateMessage(original, 'bold', [], new SeededRandom(seed));
        const rebased = rebaseMessage(current, { base: original, result, superseded: [] });
        expect(decodeOrThrow(encodeMessage(rebased))).toEqual(rebased);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it('lists a mark as moved once, whichever bend moved', () => {
  const positions = firstMark.positions.with(0, { x: 5, y: 6 });
  const changes = listSearchChanges(base, withMark(base, 0, 0, { positions, radius: 1 }));
  expect(changes.map(({ subject, description: how }) => `${subject} ${how}`)).toEqual([
    `mark 1 radius ${firstMark.radius} → 1`,
    'mark 1 moved',
  ]);
});
