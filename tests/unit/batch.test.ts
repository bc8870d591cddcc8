import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createDriftFile } from '#batch/drift/files';
import { describeTimeLeft } from '#core/util/duration';
import { planBatch } from '#batch/plan/plan';
import { DEFAULT_RECIPE, parseRecipe, serializeRecipe } from '#batch/plan/recipe';
import { toStoredBatchReport } from '#batch/report/report';
import { Batch } from '#batch/batch';
import { storedDriftReportSchema } from '#batch/schemas/drift-report';
import { storedBatchReportSchema } from '#batch/schemas/report';
import { selectShardJobs } from '#batch/plan/shards';
import { measurePlanDrift } from '#batch/drift/measure';
import { resolveRecipeTags } from '#batch/plan/library-worlds';
import { createSuccess } from '#core/input/result';
import { interceptSteps } from '#core/receiver/engine';
import { referenceEngine } from '#core/receiver/reference';
import { VOCABULARY_SETS } from '#core/vocabulary/sets';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { BuildService } from '#engines/build-service';
import { ExportDirectory } from '#main/export/export-directory';
import { readBatchContents, readBatchReport } from '../support/batches';
import { sha256, createTemporaryDirectory } from '../support/files';
import { getExpectedBuild, decodeOrThrow, getVectorText, unwrapResult } from '../support/messages';

const createWorld = (vector, name = vector) => ({
  name,
  message: getVectorText(vector),
  vocabulary: DEFAULT_VOCABULARY,
  origin: { kind: 'id', key: name },
});
const createRecipe = (overrides) => ({
  ...DEFAULT_RECIPE,
  worlds: [createWorld('overlap')],
  flat: [8],
  formats: ['raw'],
  ...overrides,
});
const createPlan = (overrides) => unwrapResult(planBatch(createRecipe(overrides)));

function createBuilder(engine) {
  return new BuildService({ select: async () => createSuccess(engine) }).createBuilder('reference');
}

function createBatchFixture() {
  const directory = createTemporaryDirectory(onTestFinished);
  const host = { builder: createBuilder(referenceEngine) };
  const open = (overrides, options) =>
    Batch.open(createPlan(overrides), new ExportDirectory(directory), options);
  return {
    directory,
    open,
    read: (name) => readFileSync(join(directory, name)),
    write: (name, text) => writeFileSync(join(directory, name), text),
    listPendingJobs: async (overrides) =>
      unwrapResult(await open(overrides)).pendingJobs.map(({ stem, formats }) => `${stem} ${formats}`),
    run: async (overrides = {}, options = {}) =>
      unwrapResult(await open(overrides, options)).run({ ...host, ...options }),
  };
}

describe('a batch', () => {
  it('records the size, fingerprint and file hashes of every job', async () => {
    const { directory, read, run } = createBatchFixture();
    const report = toStoredBatchReport(
      await run({ flat: [50, 8, 8], solid: [8], formats: ['png', 'raw', 'vox'] }),
    );
    expect(readBatchReport(directory)).toEqual(report);
    expect(report).toMatchObject({ formatVersion: 1, cancelled: false, failures: [] });
    expect(report.jobs.map(({ shape, size, files }) => `${shape} ${size} ${files.length}`)).toEqual([
      'flat 8 2',
      'flat 50 2',
      'solid 8 3',
    ]);
    for (const { shape, size, fingerprint, counts, files } of report.jobs) {
      expect(getExpectedBuild('overlap', shape, size)).toMatchObject({ fingerprint, counts });
      expect(sha256(read(`overlap-${shape}-${size}.raw`))).toBe(fingerprint);
      for (const file of files)
        expect([sha256(read(file.name)), read(file.name).length]).toEqual([file.sha256, file.bytes]);
    }
    expect(readdirSync(directory)).toHaveLength(9);
  });

  it('records filters in file names and reports', async () => {
    const { read, run } = createBatchFixture();
    const [exact] = (await run({ worlds: [createWorld('haze')], flat: [16] })).jobs;
    const [tidied] = (await run({ worlds: [createWorld('haze')], flat: [16], tidy: true })).jobs;
    const [both] = (await run({ worlds: [createWorld('haze')], flat: [16], tidy: true, enlarge: 3 })).jobs;
    expect([exact.filters, tidied.filters, both.filters]).toEqual([[], ['tidy'], ['tidy', 'x3']]);
    expect(tidied.fingerprint).toBe(exact.fingerprint);
    expect(read('haze-flat-16-tidy.raw')).not.toEqual(read('haze-flat-16.raw'));
    expect(read('haze-flat-16-tidy-x3.raw')).toHaveLength(48 ** 2);
    expect(String(read('report.html'))).toMatch(/tidied.*enlarged 3 times/s);
  });

  it('records each additional seed in the job’s message, wrapping at 32 bits', async () => {
    const { jobs, drift } = await createBatchFixture().run({ worlds: [createWorld('repulsion')], seeds: 2 });
    expect(jobs.map(({ message }) => decodeOrThrow(Buffer.from(message, 'base64url')).seed)).toEqual([
      0xffffffff, 0,
    ]);
    expect(jobs[0].fingerprint).not.toBe(jobs[1].fingerprint);
    expect(drift[0].noiseFloor).toEqual(expect.any(Number));
  });

  it('generates file stems that are valid and distinct on every file system', () => {
    const names = [
      'CON',
      'con',
      'con 2',
      'Con',
      '../..',
      '.',
      'a:b*?"<>|\\/\n. ',
      'straße',
      'STRASSE',
      'é',
      'e\u0301',
      '𝒳'.repeat(200),
      '𝒳'.repeat(199),
    ];
    const stems = createPlan({ worlds: names.map((name) => createWorld('hills', name)), seeds: 2 }).jobs.map(
      ({ stem }) => stem,
    );
    expect(new Set(stems.map((stem) => stem.normalize('NFD').toUpperCase())).size).toBe(2 * names.length);
    for (const stem of stems) {
      expect(stem).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}\p{M}-]*-flat-8(-seed-\d+)?$/u);
      expect(Buffer.byteLength(stem)).toBeLessThan(220);
    }
  });

  it('gives two worlds of one name distinct slugs, and escapes names in HTML', async () => {
    const { read, run } = createBatchFixture();
    const name = '"><script>alert(1)</script>';
    const vocabulary = DEFAULT_VOCABULARY.map((material) => ({ ...material, name }));
    const worlds = ['hills', 'crags'].map((vector) => ({ ...createWorld(vector, name), vocabulary }));
    const { jobs, drift } = await run({ worlds, flat: [8, 10] });
    expect([jobs[0].files[0].name, jobs[2].files[0].name]).toEqual([
      'script-alert-1-script-flat-8.raw',
      'script-alert-1-script-2-flat-8.raw',
    ]);
    expect(drift).toHaveLength(2);
    expect(String(read('report.html'))).toContain('&lt;script&gt;');
    expect(String(read('report.html'))).not.toContain('<script>');
  });

  it('continues after a write error and after an engine exception', async () => {
    const { directory, run } = createBatchFixture();
    mkdirSync(join(directory, 'overlap-flat-8.raw'));
    const engine = interceptSteps(referenceEngine, async (field, step) =>
      (await field.readCells()).width === 10 ? Promise.reject(new Error('Lost')) : field.runStep(step),
    );
    const { failures, jobs, cancelled } = await run(
      { flat: [8, 10, 12] },
      { builder: createBuilder(engine) },
    );
    expect(failures.map(({ job, error }) => `${job} ${error.code}`)).toEqual([
      'overlap-flat-8 bad-path',
      'overlap-flat-10 job-failed',
    ]);
    expect([cancelled, jobs.map(({ files }) => files.length)]).toEqual([false, [0, 1]]);
  });

  it('stops on a full disk, reports the error, and keeps the published files', async ({ skip }) => {
    skip(!existsSync('/dev/full'), 'this system has no /dev/full');
    const { directory, run } = createBatchFixture();
    // The second job's file is staged on a device that is always full.
    const runStep = (field, step) => {
      const stagingName = readdirSync(directory).find((name) => name.startsWith('.ninety-run-'));
      const path = join(directory, stagingName, 'overlap-flat-10.raw');
      if (!existsSync(path)) symlinkSync('/dev/full', path);
      return field.runStep(step);
    };
    const builder = createBuilder(interceptSteps(referenceEngine, runStep));
    expect(await run({ flat: [8, 10, 12] }, { builder })).toMatchObject({
      cancelled: true,
      failures: [
        {
          error: {
            code: 'disk-full',
            message: expect.stringMatching(/overlap-flat-10.raw: the disk is full/),
          },
        },
      ],
    });
    expect(readdirSync(directory).sort()).toEqual(['overlap-flat-8.raw', 'report.html', 'report.json']);
  });

  it('reports the completed jobs on cancellation, and resumes with the rest', async () => {
    const { directory, run, listPendingJobs } = createBatchFixture();
    const controller = new AbortController();
    const engine = interceptSteps(referenceEngine, async (field, step, options) => {
      if ((await field.readCells()).width === 64) controller.abort();
      await field.runStep(step, options);
    });
    await run({ flat: [8, 64, 66] }, { builder: createBuilder(engine), signal: controller.signal });
    expect(readBatchReport(directory)).toMatchObject({ cancelled: true, jobs: [{ size: 8 }] });
    expect(await listPendingJobs({ flat: [8, 64, 66] })).toEqual([
      'overlap-flat-64 raw',
      'overlap-flat-66 raw',
    ]);
  });

  it.each([
    [{ flat: [] }, 'no-sizes'],
    [{ worlds: [] }, 'no-worlds'],
    [{ solid: [258] }, 'bad-size'],
    [{ flat: [33] }, 'bad-size'],
    [{ seeds: 0 }, 'bad-seeds'],
    [{ reference: [10] }, 'bad-reference'],
    [{ enlarge: 2000 }, 'bad-enlargement'],
    [{ cellSize: 0 }, 'bad-cell-size'],
    [{ worlds: Array(501).fill(createWorld('hills')), seeds: 100 }, 'too-many-jobs'],
    [{ worlds: [createWorld('extremes')], flat: [8, 4096] }, 'too-costly'],
    [{ worlds: [createWorld('hills'), { ...createWorld('hills'), message: 'xw' }] }, 'truncated'],
  ])('is rejected at planning time (%#)', (overrides, code) => {
    expect(planBatch(createRecipe(overrides)).error.code).toBe(code);
  });

  it('estimates the remaining time from the initial estimate and the measured progress', () => {
    expect([
      describeTimeLeft(0, 0, 60),
      describeTimeLeft(0.5, 600, 600),
      describeTimeLeft(0.999, 9, 9),
    ]).toEqual(['60 s left', '10 min left', '1 s left']);
  });
});

describe('a repeated batch', () => {
  const TWO_WORLDS = { worlds: [createWorld('hills'), createWorld('crags')], formats: ['png', 'raw'] };

  it('builds nothing and leaves the directory unchanged', async () => {
    const { directory, run, listPendingJobs } = createBatchFixture();
    await run(TWO_WORLDS);
    const before = readBatchContents(directory);
    expect(await listPendingJobs(TWO_WORLDS)).toEqual([]);
    await run(TWO_WORLDS);
    expect(readBatchContents(directory)).toEqual(before);
  });

  it.each([
    ['message', { worlds: [createWorld('hills'), createWorld('haze', 'crags')] }, ['crags-flat-8 png,raw']],
    [
      'vocabulary',
      { worlds: [{ ...createWorld('hills'), vocabulary: VOCABULARY_SETS.Arctic }] },
      ['hills-flat-8 png,raw'],
    ],
    ['size', { flat: [8, 10] }, ['hills-flat-10 png,raw', 'crags-flat-10 png,raw']],
    ['format', { formats: ['raw', 'npy'] }, ['hills-flat-8 npy', 'crags-flat-8 npy']],
    ['cell size', { cellSize: 2 }, ['hills-flat-8 png,raw', 'crags-flat-8 png,raw']],
  ])('rebuilds only the jobs affected by a changed %s', async (_, overrides, expected) => {
    const { run, listPendingJobs } = createBatchFixture();
    await run(TWO_WORLDS);
    expect(await listPendingJobs({ ...TWO_WORLDS, ...overrides })).toEqual(expected);
  });

  it('rewrites a format with a missing file, with the same result as a first run', async () => {
    const { directory, run, listPendingJobs } = createBatchFixture();
    const slicesOverrides = { flat: [], solid: [8], formats: ['slices', 'raw'] };
    await run(slicesOverrides);
    const expectedContents = readBatchContents(directory);
    rmSync(join(directory, 'overlap-solid-8-slice-005.png'));
    expect(await listPendingJobs(slicesOverrides)).toEqual(['overlap-solid-8 slices']);
    await run(slicesOverrides);
    expect(readBatchContents(directory)).toEqual(expectedContents);
  });
});

describe('existing files', () => {
  it('are replaced when an earlier batch wrote them, even two batches ago', async () => {
    const { read, run } = createBatchFixture();
    await run({ worlds: [createWorld('hills', 'map')] });
    expect((await run()).earlierJobs).toMatchObject([{ world: 'map' }]);
    const { failures, jobs, earlierJobs } = await run({ worlds: [createWorld('crags', 'map')] });
    expect(failures).toEqual([]);
    expect(sha256(read('map-flat-8.raw'))).toBe(jobs[0].fingerprint);
    expect(earlierJobs).toMatchObject([{ world: 'overlap' }]);
  });

  it('are recognized from a report of release 0.1.0', async () => {
    const { directory, run } = createBatchFixture();
    cpSync(join(import.meta.dirname, '../fixtures/batch-v1'), directory, { recursive: true });
    await run({ worlds: [createWorld('hills')] });
    const { failures, earlierJobs } = await run({ worlds: [createWorld('crags', 'hills')] });
    expect(failures).toEqual([]);
    expect(earlierJobs).toEqual(
      readBatchReport(join(import.meta.dirname, '../fixtures/batch-v1')).jobs.slice(1),
    );
  });

  it('are kept when modified, unless overwrite is set', async () => {
    const { read, write, run } = createBatchFixture();
    await run();
    write('overlap-flat-8.raw', 'retouched');
    expect((await run()).failures).toMatchObject([{ error: { code: 'file-exists' } }]);
    expect(String(read('overlap-flat-8.raw'))).toBe('retouched');
    expect((await run({}, { overwrite: true })).failures).toEqual([]);
    expect(read('overlap-flat-8.raw')).toHaveLength(64);
  });

  it.each(['report.json', 'report.html'])('stop the batch when one is another program’s %s', async (name) => {
    const { directory, write, open } = createBatchFixture();
    write(name, '{"coverage": 90}');
    expect((await open()).error.code).toBe('file-exists');
    expect(readdirSync(directory)).toEqual([name]);
  });
});

it('assigns each job to one shard, and balances the shards’ costs', () => {
  const plan = createPlan({
    worlds: [createWorld('valley'), createWorld('haze')],
    flat: [256, 512, 1024],
    solid: [64, 128],
    seeds: 5,
  });
  const shards = [1, 2, 3].map((index) => selectShardJobs(plan, { index, count: 3 }));
  expect(
    shards
      .flat()
      .map(({ stem }) => stem)
      .sort(),
  ).toEqual(plan.jobs.map(({ stem }) => stem).sort());
  const shardCosts = shards.map((jobs) => jobs.reduce((sum, { cost: work }) => sum + work, 0));
  expect(Math.max(...shardCosts) / Math.min(...shardCosts)).toBeLessThan(1.05);
});

describe('the stored formats', () => {
  const TWO_SIZES = { worlds: [createWorld('valley')], flat: [8, 10], seeds: 2, formats: ['png', 'raw'] };

  /** Parsing drops unknown keys and emits the others in schema order, so equal text means equal keys and order. */
  function expectExactSchema(json, schema) {
    expect(JSON.stringify(json)).toBe(JSON.stringify(schema.parse(json)));
  }

  it('write report.json with the keys of its schema, in order', async () => {
    const { directory, run } = createBatchFixture();
    await run(TWO_SIZES);
    expectExactSchema(readBatchReport(directory), storedBatchReportSchema);
  });

  it('write the drift report with the keys of its schema, in order', async () => {
    const plan = unwrapResult(planBatch(createRecipe(TWO_SIZES), { budgets: [255] }));
    const measurements = unwrapResult(
      await measurePlanDrift(plan, { builder: createBuilder(referenceEngine) }, false),
    );
    const { chunks } = createDriftFile('drift.json', 'json', plan, measurements);
    expectExactSchema(JSON.parse(String(Buffer.concat([...chunks]))), storedDriftReportSchema);
  });

  it('omit internal properties from a recipe file', () => {
    const world = createWorld('hills');
    const extendedWorld = { ...world, internal: 1, origin: { ...world.origin, internal: 1 } };
    expect(serializeRecipe(createRecipe({ worlds: [extendedWorld], internal: 1 }))).toBe(
      serializeRecipe(createRecipe({ worlds: [world] })),
    );
  });
});

describe('a recipe', () => {
  const HEADER = { format: 'ninety-recipe', formatVersion: 1 };

  it('of version 1 round-trips without loss', () => {
    const text = readFileSync(join(import.meta.dirname, '../fixtures/recipe-v1.json'), 'utf8');
    expect(JSON.parse(serializeRecipe(unwrapResult(parseRecipe(text))))).toEqual(JSON.parse(text));
  });

  it('may omit keys, and may give a message as a link', () => {
    const worlds = [{ name: 'v', message: `ninety://world/${getVectorText('valley')}` }];
    const plan = unwrapResult(
      planBatch(unwrapResult(parseRecipe(JSON.stringify({ ...HEADER, worlds, flat: [64] })))),
    );
    expect(plan.jobs).toMatchObject([{ stem: 'v-flat-64', formats: ['png'] }]);
  });

  it.each([
    [{ ...HEADER, sedes: 3 }, 'bad-recipe', 'sedes'],
    [{ ...HEADER, formats: ['png', 'bmp'] }, 'bad-recipe', 'formats[1]'],
    [{ ...HEADER, formatVersion: 2 }, 'newer-format', '2'],
    [[], 'not-a-recipe', 'format'],
  ])('is rejected with the invalid key or value: %j', (json, code, expectedText) => {
    expect(parseRecipe(JSON.stringify(json)).error).toMatchObject({
      code,
      message: expect.stringContaining(expectedText),
    });
  });

  it('resolves tags to worlds in file name order', () => {
    const createListedWorld = (file, tags, vector = 'hills') => ({
      ...createWorld(vector, file),
      id: file,
      file,
      tags,
    });
    const library = [
      createListedWorld('c', ['Act One']),
      createListedWorld('b', []),
      createListedWorld('a', ['act one']),
      { ...createListedWorld('d', ['act one']), message: null },
    ];
    const recipe = createRecipe({ worlds: [], tags: ['ACT ONE'] });
    expect(unwrapResult(resolveRecipeTags(recipe, library)).worlds.map(({ name }) => name)).toEqual([
      'a',
      'c',
      'd',
    ]);
    expect(resolveRecipeTags(recipe, []).error.message).toContain('“ACT ONE”');
  });
});
