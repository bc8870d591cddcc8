import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';

const NAME = 'a\x1b[31m\x9b\u202eb\u2028\nAdded fake';
const ESCAPED_NAME = 'a\\u001b[31m\\u009b\\u202eb\\u2028\\nAdded fake';
const fixture = JSON.parse(fs.readFileSync('tests/fixtures/world-v1.json', 'utf8'));
let directory, worldPath;
const runLibrary = (...args) => runNinety(['library', ...args, '--library', directory]);

beforeEach(() => {
  directory = createTemporaryDirectory(onTestFinished);
  worldPath = join(directory, 'a.json');
  fs.writeFileSync(
    worldPath,
    JSON.stringify({ ...fixture, name: NAME, tags: [NAME], notes: 'one\ntwo\x07' }),
  );
});

it.each([['list'], ['tags'], ['remove', 'a.json']])(
  'escapes a name or tag in library %s',
  async (...args) => {
    expect((await runLibrary(...args)).stdout).toContain(ESCAPED_NAME);
  },
);

it('keeps the line breaks of notes', async () => {
  const lines = (await runLibrary('show', 'a.json')).stdout.trimEnd().split('\n');
  expect([lines[0], ...lines.slice(-2)]).toEqual([ESCAPED_NAME, 'one', 'two\\u0007']);
});

it('escapes JSON output without changing its value', async () => {
  const { stdout, json } = await runLibrary('list', '--json');
  expect([stdout.includes(ESCAPED_NAME), json.worlds[0].name]).toEqual([true, NAME]);
});

it('escapes an error, and indents its later lines', async () => {
  const { stderr } = await runLibrary('show', `${NAME}!`);
  expect(stderr).toContain(ESCAPED_NAME.replace('\\n', '\n  '));
});
