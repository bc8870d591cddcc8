// The short run. `npm run fuzz` is the long one; add an input that fails there to `PATHOLOGICAL_INPUTS`.
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkJson, validateValue } from '#core/input/json';
import { vocabularySchema } from '#core/vocabulary/schema';
import { PATHOLOGICAL_INPUTS } from '../support/fuzz/pathological-inputs';
import { assertLinearGrowth } from '../support/fuzz/growth';
import { repeatToLength } from '../support/fuzz/mutate';
import { checkTargetInput, TARGETS } from '../support/fuzz/targets';

it.each(Object.keys(TARGETS))('mutated %s give a value or a well-formed error', async (name) => {
  const outcomes = new Set();
  const test = async (input) => void outcomes.add(await checkTargetInput(TARGETS[name], input));
  await fc.assert(fc.asyncProperty(TARGETS[name].inputs, test), { seed: 90, numRuns: 250 });
  // Mutations that are always rejected, or always accepted, would test little.
  expect([...outcomes]).toContain('accepted');
  expect(outcomes.size).toBeGreaterThan(1);
});

it.each(Object.keys(PATHOLOGICAL_INPUTS))('up to a megabyte of %s is read in linear time', async (name) => {
  const [target, template] = PATHOLOGICAL_INPUTS[name];
  await assertLinearGrowth(
    (input) => checkTargetInput(TARGETS[target], input),
    (length) => repeatToLength(template, length),
  );
});

it.each([
  ['a backtracking pattern', (text) => text.replace(/\s+$/, '')],
  [
    'a search to the end from each character',
    (text) => [...text].map((_, index) => text.indexOf('A', index)),
  ],
])('the growth check fails for a parser with %s', async (_, parse) => {
  const [, template] = PATHOLOGICAL_INPUTS['spaces inside a paste'];
  await expect(assertLinearGrowth(parse, (length) => repeatToLength(template, length))).rejects.toThrow(
    'super-linear',
  );
});

describe('text that would exhaust the memory is rejected', () => {
  it.each([
    ['spaces', `[${' '.repeat(100_001)}]`],
    ['escapes', `["${'\\n'.repeat(8_000_001)}"]`],
    ['nodes', `{${'"":0,'.repeat(2_700_000)}}`],
  ])('for its %s', (cause, text) => {
    const message = expect.stringContaining(cause);
    expect(checkJson(text, 'with comments').error).toMatchObject({ code: 'too-large', message });
  });

  it('for its length as a link', async () => {
    expect(await checkTargetInput(TARGETS.links, `ninety://world/x${'%2f'.repeat(5e6)}`)).toBe('too-large');
  });

  it('at its first error', () => {
    let accessCount = 0;
    const spiedMaterial = {
      get name() {
        return accessCount++;
      },
    };
    expect(validateValue(Array(1000).fill(spiedMaterial), vocabularySchema, 'bad').ok).toBe(false);
    expect(accessCount).toBeLessThan(10);
  });
});
