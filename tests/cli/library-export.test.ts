import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';

const FIXTURE = 'tests/fixtures/world-v1.json';
let root, directory, backupPath;
const runLibrary = (...args) => runNinety(['library', ...args, '--library', directory]);

beforeEach(() => {
  root = createTemporaryDirectory(onTestFinished);
  directory = join(root, 'library');
  backupPath = join(root, 'backup.zip');
});

it.each([['list'], ['list', '--trash'], ['show', 'a'], ['tags'], ['remove', 'a'], ['restore', 'a']])(
  'refuses a --library that does not exist: %s',
  async (...args) => {
    const { status, stderr } = await runLibrary(...args);
    expect([status, stderr]).toEqual([2, expect.stringContaining('--library must be an existing directory')]);
  },
);

it.each(['batch', 'drift'])('refuses a --library that does not exist in %s --tag', async (command) => {
  const { stderr } = await runNinety([
    command,
    '--tag',
    'a',
    '--flat',
    '16,32',
    '--library',
    directory,
    '--out',
    join(root, 'out.html'),
  ]);
  expect(stderr).toContain('--library must be an existing directory');
});

it('lists a default library that does not exist as empty', async () => {
  expect(await runNinety(['library', 'list', '--json'])).toMatchObject({ status: 0, json: { worlds: [] } });
});

it('keeps a backup when --library is missing or has no worlds', async () => {
  fs.writeFileSync(backupPath, 'backup');
  const getErrorCode = async () =>
    (await runLibrary('export', '--out', backupPath, '--overwrite', '--json')).json.error?.code;
  expect(await getErrorCode()).toBe('not-found');
  fs.mkdirSync(directory);
  expect(await getErrorCode()).toBe('no-worlds');
  expect(fs.readFileSync(backupPath, 'utf8')).toBe('backup');
});

it('lists the worlds in subdirectories that an export omits', async () => {
  for (const file of ['a.json', 'act1/deep/b.json', 'trash/c.json', '.git/d.json'])
    fs.cpSync(FIXTURE, join(directory, file));
  fs.writeFileSync(join(directory, 'act1', 'settings.json'), '{}');
  fs.symlinkSync(directory, join(directory, 'act1', 'cycle'), 'junction');
  expect(await runLibrary('export', '--out', backupPath, '--json')).toMatchObject({
    status: 1,
    json: {
      worlds: 1,
      problems: [{ file: join('act1', 'deep', 'b.json'), error: { code: 'in-subdirectory' } }],
    },
  });
  expect((await runLibrary('export', 'a.json', '--out', backupPath, '--overwrite')).status).toBe(0);
});

it('reports what an exported file includes', async () => {
  const world = JSON.parse(fs.readFileSync(FIXTURE, 'utf8'));
  const exportWorld = async (changes) => {
    fs.mkdirSync(directory, { recursive: true });
    fs.writeFileSync(join(directory, 'a.json'), JSON.stringify({ ...world, ...changes }));
    return (await runLibrary('export', '--out', join(root, 'share.ninety'), '--overwrite')).stdout;
  };
  expect(
    await exportWorld({ notes: 'private', tags: ['a', 'b'], revisions: [world.revisions[0]] }),
  ).toContain('includes notes, 2 tags, 1 earlier revision and any source text');
  expect(await exportWorld({ notes: '', tags: [], revisions: [] })).toContain('no notes, tags or revisions');
});
