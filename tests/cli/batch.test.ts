import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { FORMAT_NAMES } from '#core/export/formats';
import { readBatchContents, readBatchReport } from '../support/batches';
import { runNinety, startNinety } from '../support/command';
import { sha256, createTemporaryDirectory } from '../support/files';
import { getExpectedBuild, getVectorText } from '../support/messages';

const splitArguments = (text) => text.split(' ');
const createDirectory = () => createTemporaryDirectory(onTestFinished);
/** Enough work for threads to be started. */
const MIXED_BATCH_ARGS = splitArguments(
  'batch valley hills --flat 64,256 --solid 32,64 --seeds 2 --formats png,raw,tmj,glb',
);

describe('batch', () => {
  it('builds worlds × sizes × formats, the same on one thread as on three, and prints its report', async () => {
    const oneThreadDirectory = createDirectory();
    const threeThreadDirectory = createDirectory();
    const { status, json, stderr } = await runNinety([
      ...MIXED_BATCH_ARGS,
      '--threads',
      '3',
      '--out',
      threeThreadDirectory,
      '--json',
    ]);
    expect([status, stderr, json.jobs.length]).toEqual([0, '', 16]);
    expect(json).toEqual(readBatchReport(threeThreadDirectory));
    for (const { job, world, shape, size } of json.jobs.filter((_, index) => index % 2 === 0))
      expect(sha256(readFileSync(join(threeThreadDirectory, `${job}.raw`)))).toBe(
        getExpectedBuild(world, shape, size).fingerprint,
      );
    await runNinety([...MIXED_BATCH_ARGS, '--threads', '1', '--out', oneThreadDirectory]);
    expect(readBatchContents(oneThreadDirectory)).toEqual(readBatchContents(threeThreadDirectory));
  });

  it('estimates without writing, and counts the up-to-date builds', async () => {
    const out = join(createDirectory(), 'maps');
    const args = [...splitArguments('batch valley --flat 256,512 --formats raw --out'), out, '--json'];
    const { json } = await runNinety([...args, '--dry-run']);
    expect([json.builds, json.upToDate, existsSync(out)]).toEqual([2, 0, false]);
    expect(json.bytes / (256 ** 2 + 512 ** 2)).toBeCloseTo(1, 1);
    expect(json.seconds).toBeGreaterThan(0);
    await runNinety(args);
    expect((await runNinety([...args, '--dry-run', '--seeds', '2'])).json).toMatchObject({
      builds: 2,
      upToDate: 2,
    });
  });

  it('exits with 1 when a job fails', async () => {
    const out = createDirectory();
    writeFileSync(join(out, 'valley-flat-8.png'), 'my own drawing');
    const { status, stdout } = await runNinety(['batch', 'valley', '--flat', '8,10', '--out', out]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/valley-flat-8 failed.*\n2 builds, 1 file/)]);
  });

  it.each([
    ['valley --flat 8', 'bad-usage'],
    ['--flat 8 --out x', 'no-worlds'],
    ['valley --flat 8 --formats vox --out x', 'bad-format'],
    ['valley --flat 8 --formats bmp --out x', 'bad-format'],
    ['valley --flat 8 --shard 0/4 --out x', 'bad-shard'],
    ['valley --flat 8 --cell-size 0,5 --out x', 'bad-usage'],
    ['--recipe none.json --out x', 'not-found'],
  ])('refuses %s as %s', async (args, code) => {
    const cwd = createDirectory();
    const { status, json } = await runNinety(['batch', ...splitArguments(args), '--json'], { cwd });
    expect([status, json.error.code, readdirSync(cwd)]).toEqual([2, code, []]);
  });

  it('saves a recipe, which follows a tag in the library', async () => {
    const cwd = createDirectory();
    const saved = JSON.parse(readFileSync(join(import.meta.dirname, '../fixtures/world-v1.json'), 'utf8'));
    const saveToLibrary = (name, vector, tags) =>
      writeFileSync(
        join(cwd, 'library', `${name}.json`),
        JSON.stringify({ ...saved, id: name, name, message: getVectorText(vector), tags }),
      );
    mkdirSync(join(cwd, 'library'));
    saveToLibrary('north', 'hills', ['Act 1']);
    saveToLibrary('south', 'crags', ['act 2']);
    await runNinety(
      [
        ...splitArguments(
          'batch valley --flat 64 --formats raw --library library --save-recipe act.json --tag',
        ),
        'act 1',
      ],
      { cwd },
    );
    const runBatch = (extraArgs = '') =>
      runNinety(splitArguments(`batch --recipe act.json --library library --out maps${extraArgs}`), { cwd });
    expect((await runBatch()).stdout).toContain('2 builds, 2 files');

    saveToLibrary('north', 'haze', ['Act 1']);
    expect((await runBatch()).stdout).toContain('2 builds (1 up to date)');
    expect(sha256(readFileSync(join(cwd, 'maps/north-flat-64.raw')))).toBe(
      getExpectedBuild('haze', 'flat', 64).fingerprint,
    );
    writeFileSync(join(cwd, 'library/south.json'), '<<<<<<< HEAD');
    expect(await runBatch(' --seeds 2')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/4 builds \(2 up to date\).*\nsouth.json in the library may have/),
    });
    expect((await runBatch(' --save-recipe library/north.json')).stderr).toContain('file-exists');
  });
});

describe.skipIf(process.platform === 'win32')(
  'a batch that is interrupted (Windows has no such signals)',
  () => {
    it('stops at Ctrl+C, and reports what was finished', async () => {
      const out = createDirectory();
      const child = startNinety([
        'batch',
        getVectorText('extremes'),
        ...splitArguments('--flat 8,3000 --engine cpu --out'),
        out,
      ]);
      await vi.waitUntil(
        () => readdirSync(out).some((name) => /^world-\w{6}-flat-8\.png$/.test(name)),
        30_000,
      );
      child.kill('SIGINT');
      expect(await once(child, 'close')).toEqual([1, null]);
      expect(readBatchReport(out)).toMatchObject({ cancelled: true, jobs: [{ size: 8 }] });
      expect(readdirSync(out)).toHaveLength(3);
    });

    it('leaves only complete files when it is killed, and resumes to the same output as an uninterrupted run', async () => {
      const referenceDirectory = createDirectory();
      const out = createDirectory();
      const args = splitArguments(
        'batch valley --flat 128,256 --solid 32 --seeds 16 --formats png,raw,glb --out',
      );
      await runNinety([...args, referenceDirectory]);
      const expected = readBatchContents(referenceDirectory);
      const listExportedFiles = () => readdirSync(out).filter((name) => name.startsWith('valley'));
      for (const count of [5, 30, 60]) {
        const child = startNinety([...args, out]);
        await vi.waitUntil(() => listExportedFiles().length >= count, { timeout: 30_000, interval: 5 });
        child.kill('SIGKILL');
        await once(child, 'close');
        for (const name of listExportedFiles())
          expect(sha256(readFileSync(join(out, name)))).toBe(expected.files[name]);
      }
      const firstPath = join(out, 'valley-flat-128.png');
      const { ino } = statSync(firstPath);
      const imageCount = listExportedFiles().filter((name) => name.endsWith('.png')).length;
      expect(readBatchReport(out).cancelled).toBe(true);
      const { stdout } = await runNinety([...args, out]);
      expect(statSync(firstPath).ino).toBe(ino);
      // One job may have been interrupted between its files.
      expect(Number(/48 builds \((\d+) up to date/.exec(stdout)[1])).toBeGreaterThanOrEqual(imageCount - 1);
      expect(readBatchContents(out)).toEqual(expected);
    });
  },
);

describe('concurrent batches in one directory', () => {
  it('do not interfere, and leave a report of all their files', async () => {
    const out = createDirectory();
    const runBatch = (name) =>
      runNinety([
        ...splitArguments(`batch ${name} --flat 32 --seeds 40 --formats png,raw --threads 1 --out`),
        out,
      ]);
    expect(
      (await Promise.all(['valley', 'valley', 'hills'].map(runBatch))).map(({ status }) => status),
    ).toEqual([0, 0, 0]);
    const { jobs, earlierJobs } = readBatchReport(out);
    expect([...jobs, ...earlierJobs].flatMap(({ files }) => files)).toHaveLength(160);
    expect(readdirSync(out)).toHaveLength(162);
  });
});

describe('shards', () => {
  const SMALL_BATCH_ARGS = splitArguments(
    'batch valley hills --flat 16,32 --solid 8 --seeds 2 --formats png,vox',
  );
  const runUnshardedBatch = async () => {
    const out = createDirectory();
    await runNinety([...SMALL_BATCH_ARGS, '--out', out]);
    return readBatchContents(out);
  };
  const runShard = (index, out, ...extraArgs) =>
    runNinety([...SMALL_BATCH_ARGS, '--shard', `${index}/3`, '--out', out, ...extraArgs]);

  it('that run concurrently in one directory produce the output of an unsharded batch', async () => {
    const out = createDirectory();
    const results = await Promise.all([1, 2, 3].map((index) => runShard(index, out)));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(readBatchContents(out)).toEqual(await runUnshardedBatch());
    rmSync(join(out, readBatchReport(out, 'report-1-of-3.json').jobs[0].files[0].name));
    expect((await runShard(2, out)).stdout).toContain('lacks shard 1.');
  });

  it('in separate directories are merged, and a missing shard, a missing file or another batch is named', async () => {
    const directories = [createDirectory(), createDirectory(), createDirectory()];
    const out = createDirectory();
    const other = createDirectory();
    await Promise.all([
      ...directories.map((directory, index) => runShard(index + 1, directory)),
      runShard(2, other, '--flat', '8'),
    ]);
    const runMerge = (...sources) => runNinety(['merge', ...sources, '--out', out]);
    expect(await runMerge(directories[0], other)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('different batches'),
    });
    expect(await runMerge(directories[0], directories[2])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('lacks shard 2.'),
    });
    expect((await runMerge(directories[1])).status).toBe(0);
    expect(readBatchContents(out)).toEqual(await runUnshardedBatch());
    rmSync(join(out, 'hills-flat-16.png'));
    expect(await runMerge(out)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('hills-flat-16.png is missing'),
    });
  });
});

describe('realize', () => {
  it('writes a format’s sidecar files, and replaces a modified one only with --overwrite', async () => {
    const cwd = createDirectory();
    const runRealize = (extraArgs, size = 16) =>
      runNinety(splitArguments(`realize valley --shape solid --size ${size} --json ${extraArgs}`), { cwd });
    const { files } = (await runRealize('--out map.tmj')).json;
    expect([files[0], readdirSync(cwd).sort()]).toEqual(['map.tmj', files.toSorted()]);
    writeFileSync(join(cwd, files[1]), 'my own tiles');
    expect((await runRealize('--out map.tmj')).json.error.code).toBe('file-exists');
    expect((await runRealize('--out map.tmj --overwrite')).status).toBe(0);
    expect((await runRealize('--out h.png --format height --tidy')).json).toMatchObject({
      files: ['h.png'],
      filters: ['tidy'],
    });
    expect((await runRealize('--out cut.png --format slices')).json.files).toHaveLength(16);
    expect((await runRealize('--out cut.png --format slices', 8)).status).toBe(0);
    expect(readdirSync(cwd).filter((name) => name.startsWith('cut'))).toHaveLength(8);
    expect((await runRealize('--out maps/ --format png')).json.error.code).toBe('bad-usage');
  });
});

it('lists every export format in its help', async () => {
  const { stdout } = await runNinety(['batch', '--help']);
  expect(FORMAT_NAMES.filter((name) => !new RegExp(`\\b${name}\\b`).test(stdout))).toEqual([]);
});
