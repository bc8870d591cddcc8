import { cpSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { serializeWorld } from '#core/world/stored-world';
import { createWorldContent, createWorldDocument } from '#core/world/world';
import { sha256 } from '../support/files';
import { getVectorText } from '../support/messages';
import { createProject } from '../support/projects';

const OPTIONS = '--flat 8 --formats raw --threads 1';
const FIRST_RELEASE_BATCH = join(import.meta.dirname, '../fixtures/batch-v1');

function createBatchProject() {
  const project = createProject();
  return {
    ...project,
    writeMessage: (path, vector) => project.writeFile(path, getVectorText(vector)),
    saveWorld(file, id, name, vector) {
      const content = { ...createWorldContent(name, getVectorText(vector)), tags: ['t'] };
      project.writeFile(
        `library/${file}.json`,
        serializeWorld(createWorldDocument(content, id, '2027-01-01T00:00:00Z')),
      );
    },
    /** Returns each job's slug, after checking that every file in the report is as it was written. */
    async runBatch(args, out = 'maps', cwd = '.') {
      const { status, json } = await project.run(`batch ${args} ${OPTIONS} --out ${out}`, {
        cwd: join(project.root, cwd),
      });
      expect([status, json.error]).toEqual([0, undefined]);
      for (const file of [...json.jobs, ...json.earlierJobs].flatMap(({ files }) => files))
        expect(sha256(project.readFile(join(cwd, out, file.name)))).toBe(file.sha256);
      return json.jobs.map(({ job }) => job.replace('-flat-8', ''));
    },
  };
}

it('gives sources with one file name separate outputs, which follow edits and moves', async () => {
  const { root, writeMessage, runBatch, readFile, listFiles } = createBatchProject();
  writeMessage('game/act1/map.txt', 'hills');
  writeMessage('game/act2/map.txt', 'hills');
  expect(await runBatch('act1/map.txt', 'maps', 'game')).toEqual(['map']);
  expect(await runBatch('act2/map.txt', 'maps', 'game')).toEqual(['map-2']);
  const original = readFile('game/maps/map-flat-8.raw');

  renameSync(join(root, 'game'), join(root, 'moved'));
  writeMessage('moved/act2/map.txt', 'crags');
  expect(await runBatch('map.txt', '../maps', 'moved/act2')).toEqual(['map-2']);
  expect(readFile('moved/maps/map-flat-8.raw')).toEqual(original);
  expect(readFile('moved/maps/map-2-flat-8.raw')).not.toEqual(original);
  expect(await runBatch('act2/map.txt act1/map.txt', 'maps', 'moved')).toEqual(['map-2', 'map']);

  renameSync(join(root, 'moved/maps'), join(root, 'maps'));
  expect(await runBatch('act2/map.txt', '../maps', 'moved')).toEqual(['map-2']);
  writeMessage('moved/act2/map.txt', 'haze');
  expect(await runBatch('act2/map.txt', '../maps', 'moved')).toEqual(['map-2']);
  expect(listFiles('maps')).toHaveLength(4);
});

it('stores no path in a report or a recipe', async () => {
  const { root, writeMessage, run, readFile } = createBatchProject();
  writeMessage('private-directory/map.txt', 'hills');
  await run(`batch ${join(root, 'private-directory/map.txt')} ${OPTIONS} --out maps --save-recipe r.json`);
  for (const path of ['maps/report.json', 'maps/report.html', 'r.json'])
    expect(String(readFile(path))).not.toMatch(new RegExp(`private-directory|${basename(root)}`));
});

it('separates saved worlds with one slug, and a conflicted copy from its original', async () => {
  const { saveWorld, runBatch } = createBatchProject();
  saveWorld('cave-b', 'b', 'Cave', 'hills');
  expect(await runBatch('--tag t --library library')).toEqual(['cave']);
  saveWorld('cave-a', 'a', 'cave!', 'crags');
  saveWorld('cave-b (conflicted copy)', 'b', 'Cave', 'hills');
  saveWorld('cave-b', 'b', 'Cave', 'haze');
  expect(await runBatch('--tag t --library library')).toEqual(['cave-2', 'cave', 'cave-3']);
  saveWorld('cave-a', 'a', 'Renamed', 'valley');
  expect(await runBatch('library/cave-a.json')).toEqual(['cave-2']);
});

it('identifies a world through its recipe and its report', async () => {
  const { writeMessage, writeFile, run, runBatch } = createBatchProject();
  const writeRecipe = (path, vector) =>
    writeFile(
      path,
      JSON.stringify({
        format: 'ninety-recipe',
        formatVersion: 1,
        worlds: [{ name: 'map', message: getVectorText(vector) }],
      }),
    );
  writeRecipe('act1/r.json', 'hills');
  writeRecipe('act2/r.json', 'crags');
  expect(await runBatch('--recipe act1/r.json')).toEqual(['map']);
  expect(await runBatch('--recipe act2/r.json')).toEqual(['map-2']);
  writeRecipe('act2/r.json', 'haze');
  expect(await runBatch('--recipe act2/r.json')).toEqual(['map-2']);
  expect(await runBatch('--recipe maps/report.json')).toEqual(['map-2']);

  writeMessage('map.txt', 'valley');
  expect(await runBatch('map.txt --save-recipe saved.json')).toEqual(['map-3']);
  expect(await runBatch('--recipe saved.json')).toEqual(['map-3']);
  writeMessage('map.txt', 'overlap');
  expect((await run(`batch map.txt ${OPTIONS} --save-recipe saved.json`)).status).toBe(0);
  expect(await runBatch('--recipe saved.json')).toEqual(['map-3']);
  expect(await runBatch('map.txt')).toEqual(['map-3']);
});

it('keeps shards and merges from replacing another world', async () => {
  const { writeMessage, run, runBatch, readFile } = createBatchProject();
  writeMessage('act1/map.txt', 'hills');
  writeMessage('act2/map.txt', 'crags');
  await runBatch('act1/map.txt');
  const original = readFile('maps/map-flat-8.raw');
  const runShard = (index, out) =>
    run(`batch act2/map.txt ${OPTIONS} --seeds 2 --shard ${index}/2 --out ${out}`);
  await runShard(1, 'part');
  await runShard(2, 'nested/part');
  expect((await run('merge part nested/part --out maps')).json.error?.code).toBe('file-exists');
  expect((await run('merge part nested/part --out empty')).json.jobs).toHaveLength(2);

  await runShard(1, 'maps');
  await runShard(2, 'maps');
  const { jobs } = (await run('merge maps')).json;
  expect(jobs.map(({ job }) => job.slice(0, 6))).toEqual(['map-2-', 'map-2-']);
  expect(readFile('maps/map-flat-8.raw')).toEqual(original);
});

it('adopts the files of an earlier release by message, and otherwise only with --overwrite', async () => {
  const { root, writeMessage, run, runBatch } = createBatchProject();
  for (const directory of ['maps', 'other'])
    cpSync(FIRST_RELEASE_BATCH, join(root, directory), { recursive: true });
  writeMessage('hills.txt', 'hills');
  expect(await runBatch('hills.txt')).toEqual(['hills']);
  writeMessage('hills.txt', 'crags');
  expect(await runBatch('hills.txt')).toEqual(['hills']);
  expect((await run(`batch hills.txt ${OPTIONS} --out other`)).json.error?.message).toContain('--overwrite');
  expect(await runBatch('hills.txt --overwrite', 'other')).toEqual(['hills']);
});

it('accepts a report of the first release as a recipe', async () => {
  const { run, readFile, root } = createBatchProject();
  cpSync(FIRST_RELEASE_BATCH, join(root, 'old'), { recursive: true });
  expect((await run('batch --recipe old/report.json --out new')).status).toBe(0);
  for (const name of ['hills-flat-8.raw', 'hills-flat-10.raw'])
    expect(readFile(`new/${name}`)).toEqual(readFile(`old/${name}`));
});

it('refuses a recipe that is not UTF-8', async () => {
  const { run, writeFile } = createBatchProject();
  const recipe = {
    format: 'ninety-recipe',
    formatVersion: 1,
    worlds: [{ name: 'Höhle', message: getVectorText('hills') }],
  };
  writeFile('r.json', Buffer.from(JSON.stringify(recipe), 'latin1'));
  expect((await run('batch --recipe r.json --flat 8 --out maps')).json.error?.code).toBe('bad-encoding');
});
