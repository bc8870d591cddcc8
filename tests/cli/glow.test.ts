import { execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it, onTestFinished } from 'vitest';
import { toGlowLink } from '#core/glow/link';
import { GLOW_PRESETS } from '#core/glow/presets';
import { MAX_FILE_BYTES } from '#core/input/limits';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { computeBlockError, readReferenceImage } from '../support/glows';
import { graphics, NO_ADAPTER } from '../support/gpu';

const FERN_LINK = toGlowLink({ knobs: GLOW_PRESETS.fern, time: 0 });

function createWorkspace() {
  const cwd = createTemporaryDirectory(onTestFinished);
  return { cwd, run: (text, options) => runNinety(text.split(' '), { cwd, ...options }) };
}

it('renders a preset without a window, into a poster that carries its link', async ({ skip }) => {
  skip(!graphics, NO_ADAPTER);
  const { cwd, run } = createWorkspace();
  const { status, json } = await run('glow fern --size 192x192 --rays 1 --out a.png --json');
  expect([status, json.link, json.files]).toEqual([0, FERN_LINK, ['a.png']]);
  expect(
    computeBlockError(
      PNG.sync.read(readFileSync(join(cwd, 'a.png'))).data,
      readReferenceImage('fern').data,
      192,
    ),
  ).toBeLessThan(6);
  expect((await run('glow a.png')).stdout).toBe(`${FERN_LINK}\n`);
  expect((await run('inspect a.png --json')).json.error.code).toBe('no-message');

  for (const name of ['a.png', 'b.png']) {
    writeFileSync(join(cwd, name), '', { flag: 'a' });
    truncateSync(join(cwd, name), MAX_FILE_BYTES + 1);
  }
  expect((await run('glow a.png')).stdout).toBe(`${FERN_LINK}\n`);
  expect((await run('glow b.png --json')).json.error.code).toBe('too-large');
});

it('refuses a directory as --out before rendering, and writes into a pipe', async ({ skip }) => {
  skip(!graphics, NO_ADAPTER);
  skip(process.platform === 'win32', 'Windows has no mkfifo');
  const { cwd, run } = createWorkspace();
  mkdirSync(join(cwd, 'a.png'));
  const refused = await run('glow fern --size 16384 --rays 64 --out a.png --json', { timeout: 60_000 });
  expect(refused.json.error.code).toBe('bad-path');

  const pipe = join(cwd, 'b.png');
  execFileSync('mkfifo', [pipe]);
  const [piped] = await Promise.all([readFile(pipe), run('glow fern --size 8 --out b.png')]);
  expect([PNG.sync.read(piped).width, statSync(pipe).isFIFO()]).toEqual([8, true]);
});

it('stores a glow without a message in the library, and writes it for Shadertoy', async () => {
  const { cwd, run } = createWorkspace();
  const [{ file, message }] = (await run(`library add ${FERN_LINK} --library worlds --json`)).json.worlds;
  expect(message).toBeNull();
  expect((await run(`glow worlds/${file} --out a.glsl`)).status).toBe(0);
  expect(readFileSync(join(cwd, 'a.glsl'), 'utf8')).toContain(FERN_LINK);
});

it('reports a missing adapter, and still prints a link', async ({ skip }) => {
  skip(process.platform !== 'linux', 'Only on Linux can the adapters be hidden');
  const { cwd, run } = createWorkspace();
  const env = { ...process.env, VK_ICD_FILENAMES: join(cwd, 'none.json') };
  for (const command of ['glow valley --out a.png', 'batch valley --glow 8 --out a']) {
    const { status, json } = await run(`${command} --json`, { env });
    expect([status, json.error.code, readdirSync(cwd)]).toEqual([1, 'no-adapter', []]);
  }
  expect((await run('glow valley', { env })).stdout).toMatch(/^ninety:\/\/glow\//);
});

it.each([
  ['glow ferns', 'not-found'],
  ['glow fern --size 20000x10 --out a.png', 'bad-size'],
  ['glow fern --rays 0 --out a.png', 'bad-rays'],
  ['glow fern --out a.jpg', 'bad-format'],
  [`batch ${FERN_LINK} --flat 8 --out a`, 'no-message'],
])('refuses %s', async (command, code) => {
  const { status, json } = await createWorkspace().run(`${command} --json`);
  expect([status, json.error.code]).toEqual([2, code]);
});

it('renders glows in a batch, keeps what is up to date and replaces no modified file', async ({ skip }) => {
  skip(!graphics, NO_ADAPTER);
  const { cwd, run } = createWorkspace();
  const command = `batch valley ${FERN_LINK} --flat 8 --glow 16x8 --seeds 2 --out a --json`;
  const first = (await run(command)).json;
  const names = first.glows.map(({ files }) => files[0].name);
  expect(names).toEqual([
    'valley-glow-16x8.png',
    'valley-glow-16x8-seed-3237998120.png',
    expect.stringMatching(/^world-\w{6}-glow-16x8\.png$/),
  ]);
  expect(new Set(first.glows.map(({ link }) => link)).size).toBe(3);
  expect(PNG.sync.read(readFileSync(join(cwd, 'a', names[2])))).toMatchObject({ width: 16, height: 8 });
  expect(readFileSync(join(cwd, 'a/report.html'), 'utf8')).toContain(names[2]);

  rmSync(join(cwd, 'a', names[1]));
  writeFileSync(join(cwd, 'a', names[2]), 'mine');
  const { status, json } = await run(command);
  expect(json.glows[0]).toEqual(first.glows[0]);
  expect([status, json.failures[0].error.code, existsSync(join(cwd, 'a', names[1]))]).toEqual([
    1,
    'file-exists',
    true,
  ]);
  expect(readFileSync(join(cwd, 'a', names[2]), 'utf8')).toBe('mine');
});

it('distributes glows between shards, and merges them', async ({ skip }) => {
  skip(!graphics, NO_ADAPTER);
  const { run } = createWorkspace();
  const shards = await Promise.all(
    [1, 2].map((n) => run(`batch valley hills --glow 8 --shard ${n}/2 --out s${n} --json`)),
  );
  expect(shards.map(({ json }) => json.glows.length)).toEqual([1, 1]);
  const { status, json } = await run('merge s1 s2 --out all --json');
  expect([status, json.glows.map(({ job }) => job)]).toEqual([0, ['valley-glow-8x8', 'hills-glow-8x8']]);
});
