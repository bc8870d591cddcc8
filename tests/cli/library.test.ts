import { existsSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { LabelKey } from '#core/export/labels';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText } from '../support/messages';

const FIXTURE = 'tests/fixtures/world-v1.json';
const SOURCE = 'examples/volcano.jsonc';
let root, directory;
const runLibrary = (...args) => runNinety(['library', ...args, '--library', directory, '--json']);
const listNames = async (...args) => (await runLibrary('list', ...args)).json.worlds.map(({ name }) => name);

beforeEach(() => {
  root = createTemporaryDirectory(onTestFinished);
  directory = join(root, 'library');
});

it('adds messages, source text and saved worlds, and finds them', async () => {
  await runLibrary(
    'add',
    getVectorText('hills'),
    '--name',
    'Hill 10',
    '--tag',
    'Green, low',
    '--notes',
    'For level two',
  );
  await runNinety(['library', '--library', directory, 'add', '-', '--name', 'hill 2'], {
    input: getVectorText('crags'),
  });
  const { json } = await runLibrary('add', SOURCE, FIXTURE);
  expect((await runLibrary('list', '--sort', 'name')).json.worlds).toMatchObject([
    { name: 'hill 2', message: getVectorText('crags') },
    { name: 'Hill 10', message: getVectorText('hills'), tags: ['Green', 'low'] },
    { name: 'Vallée <de> "feu"' },
    { name: 'volcano' },
  ]);
  expect((await runLibrary('show', 'VOLCANO')).json.source).toBe(readFileSync(SOURCE, 'utf8'));
  const { id, file, changed } = json.worlds[1];
  expect((await runLibrary('show', id.slice(0, 8))).json).toEqual({
    ...JSON.parse(readFileSync(FIXTURE, 'utf8')),
    id,
    file,
    changed,
  });
  expect(await listNames('LEVEL', 'hill')).toEqual(['Hill 10']);
  await runLibrary('tags', 'volcano', 'hill 10', '--add', 'green', '--remove', 'LOW');
  expect(await listNames('--tag', 'GREEN', '--sort', 'name')).toEqual(['Hill 10', 'volcano']);
  expect((await runLibrary('tags', 'Hill 10')).json.tags).toEqual([{ tag: 'Green', count: 1 }]);
});

it('accepts an exported map as a new world, with its name and no revisions', async () => {
  const map = join(root, 'map.png');
  await runNinety(['realize', FIXTURE, '--shape', 'flat', '--size', '16', '--out', map]);
  const { id, created, ...world } = (await runLibrary('add', map)).json.worlds[0];
  expect(world).toMatchObject({ name: 'Vallée <de> "feu"', message: getVectorText('valley'), revisions: 0 });
  expect([id.length, created]).toEqual([36, world.changed]);
});

it.each(['add', 'import'])('accepts a poster over 256 MB: %s', async (command) => {
  const { link } = (await runNinety(['glow', 'clouds', '--json'])).json;
  const path = join(root, 'poster.png');
  writeFileSync(path, `\x89PNG\r\n\x1a\n\0\0\0\0tEXt${LabelKey.glow}\0${link}\0`, 'latin1');
  truncateSync(path, 300 * 2 ** 20);
  expect((await runLibrary(command, path)).status).toBe(0);
  expect((await runLibrary('list')).json.worlds).toMatchObject([{ name: 'poster', glowLink: link }]);
});

it('removes and restores, and changes nothing on a name that is wrong or ambiguous', async () => {
  const { worlds } = (await runLibrary('add', 'valley', 'valley', 'hills')).json;
  expect(await runLibrary('remove', 'hills', 'valley')).toMatchObject({
    status: 2,
    json: { error: { code: 'ambiguous' } },
  });
  expect(await runLibrary('add', 'crags', getVectorText('valley').slice(0, 60))).toMatchObject({ status: 2 });
  expect((await runLibrary('remove', 'hills', worlds[0].file)).status).toBe(0);
  expect(await listNames()).toEqual(['valley']);
  expect(await listNames('--trash', '--sort', 'name')).toEqual(['hills', 'valley']);
  expect((await runLibrary('restore', worlds[0].file, worlds[2].id)).status).toBe(0);
  expect(readdirSync(directory).sort()).toEqual([...worlds.map(({ file }) => file), 'trash'].sort());
});

it('exports and imports, replaces no file without --overwrite, and reports the omitted files', async () => {
  const zipPath = join(root, 'all.zip');
  const singlePath = join(root, 'one.json');
  await runLibrary('import', FIXTURE, SOURCE);
  writeFileSync(join(directory, 'damaged.json'), '{');
  const { worlds, problems } = (await runLibrary('list')).json;
  expect(problems).toMatchObject([{ file: 'damaged.json', error: { code: 'bad-json' } }]);
  expect(await runLibrary('export', '--out', zipPath)).toMatchObject({
    status: 1,
    json: { worlds: 2, problems },
  });
  expect((await runLibrary('export', '--out', zipPath)).json.error.code).toBe('already-there');
  expect([(await runLibrary('export', '--out', singlePath)).status, existsSync(singlePath)]).toEqual([
    2,
    false,
  ]);
  await runLibrary('export', 'volcano', '--out', singlePath);

  directory = join(root, 'other');
  expect((await runLibrary('import', zipPath, singlePath)).json).toMatchObject({ present: 1, refused: [] });
  expect((await runLibrary('list')).json.worlds.map(({ hash }) => hash)).toEqual(
    worlds.map(({ hash }) => hash),
  );
});
