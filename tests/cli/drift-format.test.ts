import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { runNinety } from '../support/command';

/** Numbers are compared to nine decimals. The rule behind a verdict and the wording of a warning are not part of the format. */
function createMatcher(key, value) {
  if (typeof value === 'number') return expect.closeTo(value, 9);
  if (key === 'verdict') return expect.stringMatching(/^(same|adrift|too-few-seeds|reference)$/);
  return key === 'warnings' ? value.map(({ code }) => ({ code, message: expect.any(String) })) : value;
}

it('writes every key of the drift report that release 0.2.0 wrote, with the same measurements', async () => {
  const released = JSON.parse(readFileSync('tests/fixtures/drift-v1.json', 'utf8'), createMatcher);
  const { json } = await runNinety('drift hills --flat 8,16 --seeds 2 --budgets 255 --json'.split(' '));
  expect(json).toMatchObject(released);
});
