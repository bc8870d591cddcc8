import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { createHomeEnvironment } from '../support/home';
import { LOG_FIXTURE } from '../support/logs';
import { createProject } from '../support/projects';

const SOLID = '--shape solid --threads 1';

it.each([
  ['x.raw', `realize hills ${SOLID} --size 8 --out x.raw`, `realize crags ${SOLID} --size 10 --out x.raw`],
  [
    'x.r16.json',
    `realize hills ${SOLID} --size 8 --out x.r16`,
    `realize crags ${SOLID} --size 8 --out x.r16`,
  ],
  [
    'x.raw',
    `realize hills ${SOLID} --size 8 --stop-at seeding --out x.raw`,
    `realize crags ${SOLID} --size 8 --stop-at end --out x.raw`,
  ],
  ['x.glsl', 'glow hills --out x.glsl', 'glow crags --out x.glsl'],
  ['x.csv', 'drift hills --flat 8 --seeds 1 --out x.csv', 'drift crags --flat 8 --seeds 1 --out x.csv'],
  ['r.json', 'batch hills --flat 8 --save-recipe r.json', 'batch crags --flat 8 --save-recipe r.json'],
  ['d/report.html', 'batch hills --flat 8 --out d', 'batch crags --flat 8 --out d'],
])('replaces %s only while it is unmodified: %s', async (path, firstCommand, secondCommand) => {
  const { run, readFile, writeFile } = createProject();
  await run(firstCommand);
  const original = readFile(path);
  expect((await run(secondCommand)).status).toBe(0);
  expect(readFile(path)).not.toEqual(original);

  const edited = Buffer.concat([readFile(path), Buffer.from('\n')]);
  writeFile(path, edited);
  expect((await run(firstCommand)).json.error?.code).toBe('file-exists');
  expect(readFile(path)).toEqual(edited);
  expect((await run(`${firstCommand} --overwrite`)).status).toBe(0);
  expect(readFile(path)).not.toEqual(edited);
});

it.each(['cut-slice-003.png', 'cut-slice-009.png'])(
  'neither replaces nor deletes an edited %s',
  async (name) => {
    const { run, readFile, writeFile, listFiles } = createProject();
    const command = `realize hills ${SOLID} --out cut.png --format slices --size`;
    await run(`${command} 10`);
    writeFile(name, Buffer.concat([readFile(name), Buffer.from('paint')]));
    const before = listFiles().map(readFile);
    expect((await run(`${command} 8`)).json.error?.message).toContain(name);
    expect(listFiles().map(readFile)).toEqual(before);
    await run(`${command} 8 --overwrite`);
    expect(listFiles()).toHaveLength(8);
  },
);

it('recognizes an unmodified export from another machine by its labels', async () => {
  const { root, run, readFile, writeFile } = createProject();
  const runAs = (user, world) =>
    run(`realize ${world} ${SOLID} --size 8 --out x.png --out x.tmj --out x.r16`, {
      env: { ...process.env, ...createHomeEnvironment(join(root, user)) },
    });
  await runAs('first', 'hills');
  expect((await runAs('second', 'crags')).status).toBe(0);
  writeFile('x.png', Buffer.concat([readFile('x.png'), Buffer.from('paint')]));
  expect((await runAs('third', 'hills')).json.error?.code).toBe('file-exists');
});

it('keeps a drift report in the directory of a batch', async () => {
  const { run, readFile } = createProject();
  await run('drift hills --flat 8 --seeds 1 --out d/report.html');
  const report = readFile('d/report.html');
  expect((await run('batch hills --flat 8 --out d')).json.error?.code).toBe('file-exists');
  expect(readFile('d/report.html')).toEqual(report);
});

it('writes every --out of realize and replay, or none if one is refused', async () => {
  const { run, listFiles, writeFile } = createProject();
  writeFile('own.png', 'a photograph');
  expect((await run(`realize hills ${SOLID} --size 8 --out a.glb --out own.png`)).json.error?.code).toBe(
    'file-exists',
  );
  expect(listFiles()).toEqual(['own.png']);
  expect((await run(`realize hills ${SOLID} --size 8 --out a.glb --out a.vox`)).json.files).toEqual([
    'a.glb',
    'a.vox',
  ]);
  await run(`replay ${resolve(LOG_FIXTURE)} --out b.raw --out b.vox`);
  expect(listFiles()).toEqual(['a.glb', 'a.vox', 'b-edited.raw', 'b-edited.vox', 'own.png']);
});

it.each([
  [`realize hills ${SOLID} --size 8 --size 10`, '--size takes one value, but got “8” and “10”'],
  ['batch hills --flat 8 --out a --out b', '--out takes one value'],
  ['library list --library a --library b', '--library takes one value'],
  [`realize hills ${SOLID} --size 8 --out a.tmj --out a.tiles.png`, 'both write a.tiles.png'],
  [`realize hills ${SOLID} --size 8 --out a.png --out a.vox --format top`, 'applies to one --out'],
  ['batch hills --solid 8 --flat 16, 32 --out a', 'without spaces, as in --flat 16,32'],
  ['drift hills --flat 16 32', 'without spaces, as in --flat 16,32'],
  ['batch hills --flat 16 --formats png, raw --out a', 'without spaces, as in --formats png,raw'],
])('refuses %s', async (command, expectedMessage) => {
  const { run, listFiles } = createProject();
  const { error } = (await run(command)).json;
  expect(error).toMatchObject({ code: 'bad-usage', message: expect.stringContaining(expectedMessage) });
  expect(listFiles()).toEqual([]);
});
