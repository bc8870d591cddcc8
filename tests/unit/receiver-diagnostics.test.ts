import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { AFFINITY_PAIRS } from '#core/message/model';
import { createGrid, toGrid } from '#core/receiver/grid';
import { compareField } from '#core/receiver/diagnostics/compare';
import { explainCell, captureSnapshot } from '#core/receiver/diagnostics/explain';
import { describeLayout } from '#core/receiver/diagnostics/layouts';
import { findTraceDivergence } from '#core/receiver/diagnostics/divergence';
import { findCheckpoint, getCheckpointAt, iterateCheckpoints } from '#core/receiver/diagnostics/checkpoints';
import { parseExternalField } from '#core/receiver/diagnostics/external-field';
import { parseExternalTrace, traceBuild } from '#core/receiver/diagnostics/trace';
import { referenceEngine } from '#core/receiver/reference';
import { planBuild } from '#core/receiver/plan';
import { CpuEngine } from '#engines/cpu/engine';
import { ABORT_REASON, abortAt } from '../support/tasks';
import { sha256, createTemporaryDirectory } from '../support/files';
import {
  createMessageArbitrary,
  getVectorBytes,
  getExpectedBuild,
  decodeOrThrow,
  getVectorText,
  unwrapResult,
} from '../support/messages';
import { EXAMPLE, writeFaultyReceiver } from '../support/receivers';

const parseTraceText = (text) => parseExternalTrace(Buffer.from(text));
const cpuEngine = new CpuEngine(1, () => undefined);
const directory = createTemporaryDirectory(afterAll);

function createContext(world, shape, size, engine = cpuEngine) {
  const message = decodeOrThrow(typeof world === 'string' ? getVectorBytes(world) : world);
  const grid = toGrid({ shape, size });
  return { message, grid, engine, plan: planBuild(message, grid) };
}

const captureNamedSnapshot = (context, name) =>
  captureSnapshot(context, unwrapResult(findCheckpoint(context.plan, name)));

async function listTraceLines(context) {
  const lines = [];
  await traceBuild(
    context,
    ({ checkpoint, fingerprint }) => lines.push(`${checkpoint.name} ${fingerprint}`) > 0,
  );
  return lines;
}

async function runExternalTrace(program, bytes, shape, size) {
  const args = [program, Buffer.from(bytes).toString('base64url'), shape, String(size), 'trace'];
  return (await promisify(execFile)(process.execPath, args)).stdout;
}

describe('checkpoints', () => {
  it('are found by name and by index', () => {
    const { plan } = createContext('three-stage', 'solid', 8);
    const checkpoints = [...iterateCheckpoints(plan)];
    expect(checkpoints.map(({ name }) => unwrapResult(findCheckpoint(plan, name)))).toEqual(checkpoints);
    expect(checkpoints.map((_, index) => getCheckpointAt(plan, index))).toEqual(checkpoints);
    expect(unwrapResult(findCheckpoint(plan, 'end'))).toEqual(checkpoints.at(-1));
  });

  it.each([
    ['valley', '1.64.0', 'are 0 to 63'],
    ['valley', '2.0.0', 'has 1 stage'],
    ['valley', '0.stamp', 'counted from 1'],
    ['valley', '1.restamp', 'only a solid'],
    ['hills', '1.stamp', 'no marks'],
    ['valley', '1.0.2', 'such as 1.17.0'],
    ['valley', '', 'such as 1.17.0'],
  ])('of %s do not include “%s”', (world, name, reason) => {
    const { error } = findCheckpoint(createContext(world, 'flat', 8).plan, name);
    expect(error).toMatchObject({ code: 'bad-point', message: expect.stringContaining(reason) });
  });
});

describe('a trace', () => {
  it('includes the vector’s intermediate fingerprints', async () => {
    const { afterSeeding, afterFirstSweeps, fingerprint } = getExpectedBuild('three-stage', 'flat', 64);
    const lines = await listTraceLines(createContext('three-stage', 'flat', 64));
    const result = unwrapResult(parseTraceText(lines.join('\n')));
    const prefixes = ['seeding', '1.0.1', '2.0.1', '3.0.1'].map((name) => result.get(name).slice(0, 16));
    expect(prefixes).toEqual([afterSeeding, ...afterFirstSweeps]);
    expect(lines.at(-1)).toBe(`3.87.1 ${fingerprint}`);
  });

  it('equals the example receiver’s on the CPU and reference engines', async () => {
    const messages = await fc.sample(createMessageArbitrary({ versions: [0xc7], maxBudget: 70 }), {
      seed: 90,
      numRuns: 6,
    });
    for (const [i, bytes] of messages.entries()) {
      const [shape, size] = i % 2 ? ['flat', 14] : ['solid', 10];
      const actual = (await runExternalTrace(EXAMPLE, bytes, shape, size)).trimEnd().split('\n');
      for (const engine of [cpuEngine, referenceEngine])
        expect(await listTraceLines(createContext(bytes, shape, size, engine))).toEqual(actual);
    }
  });

  it('stops when it is cancelled', async () => {
    const context = { ...createContext('valley', 'flat', 8), ...abortAt(0.5) };
    await expect(findTraceDivergence(context, new Map())).rejects.toBe(ABORT_REASON);
  });
});

describe('an external trace', () => {
  const context = createContext('hills', 'flat', 8);
  const compareEditedTrace = async (editLines) =>
    findTraceDivergence(
      context,
      unwrapResult(parseTraceText(editLines(await listTraceLines(context)).join('\r\n'))),
    );

  it('may have truncated or upper-case fingerprints, omit checkpoints and contain other lines', async () => {
    const result = await compareEditedTrace((lines) => [
      'starting',
      '1.stamp 00000000',
      ...lines.filter((_, i) => i % 2 === 0).map((line) => line.slice(0, -50).toUpperCase()),
    ]);
    expect(result).toMatchObject({ agreed: 65, parting: null, faults: [] });
  });

  it('must not end early, have extra checkpoints or repeat one', async () => {
    expect((await compareEditedTrace((lines) => lines.slice(0, -1))).faults).toEqual([
      expect.stringContaining('1.63.1'),
    ]);
    const longer = await compareEditedTrace((lines) => [...lines, '1.64.0 0123456789']);
    expect(longer.faults).toEqual([expect.stringContaining('0 to 63')]);
    expect(parseTraceText('1.0.0 01234567\n01.00.0 01234567').error.message).toContain('1.0.0 twice');
    expect(parseTraceText('1.0.0 0123').error.code).toBe('bad-trace');
  });

  it('diverges at the first mismatch even if later checkpoints match, with no known fault', async () => {
    const result = await compareEditedTrace((lines) => lines.with(8, '1.3.1 ffffffff'));
    expect(result).toMatchObject({
      lastAgreed: { name: '1.3.0' },
      parting: { point: { name: '1.3.1' } },
      slips: [],
    });
  });

  it.each([
    ['stamped-late', 'valley', 'solid', 10],
    ['first-mark-wins', 'overlap', 'solid', 8],
    ['epoch-restarts', 'two-stage', 'flat', 8],
    ['gravity-inverted', 'valley', 'flat', 8],
    ['gravity-truncated', 'valley', 'flat', 50],
    ['flat-bonds', 'valley', 'solid', 8],
  ])('is recognised as %s', async (fault, world, shape, size) => {
    const actual = unwrapResult(
      parseTraceText(
        await runExternalTrace(writeFaultyReceiver(fault, directory), getVectorBytes(world), shape, size),
      ),
    );
    const { slips } = await findTraceDivergence(createContext(world, shape, size), actual);
    expect(slips.map(({ code }) => code)).toEqual([fault]);
  });
});

describe('an explanation', () => {
  function expectUpdateMatchesSpec(stage, { shape, width: size }, explanation) {
    const bond = (m, k) =>
      m === k ? 64 : (stage.affinity[AFFINITY_PAIRS.findIndex((p) => p.includes(m) && p.includes(k))] ?? 0);
    const maxScore = Math.max(...explanation.materials.map(({ score }) => score));
    let sum = 0;
    const materials = stage.abundance.map((byte, m) => {
      const abundance = 12 * byte;
      const gravity = Math.floor((6 * stage.gravity[m] * (2 * explanation.up + 1 - size)) / size) + 0;
      const w = shape === 'flat' ? 12 : 8;
      const bonds = explanation.neighbours.reduce((all, { material }) => all + w * bond(m, material), 0);
      const score = abundance + gravity + bonds;
      const k = Math.floor(((maxScore - score) * (765 + 19 * explanation.level)) / 7650);
      const weight = k < 3072 ? Math.round(65536 * Math.exp(-k / 256)) : 0;
      return { abundance, gravity, bonds, score, k, weight, sum: (sum += weight) };
    });
    expect(explanation.materials).toEqual(materials);
    expect(explanation.target).toBe(Math.floor((explanation.draw * sum) / 2 ** 24));
    expect(explanation.outcome).toBe(materials.findIndex(({ sum }) => sum > explanation.target));
  }

  it('follows the spec and gives the CPU engine’s cell at any checkpoint', async () => {
    const shapes = fc.constantFrom('flat', 'solid');
    const caseArbitrary = fc.tuple(
      createMessageArbitrary({ maxBudget: 0, versions: [0xc7] }),
      shapes,
      fc.nat(),
      fc.nat(),
    );
    const property = fc.asyncProperty(caseArbitrary, async ([bytes, shape, position, selector]) => {
      const context = createContext(bytes, shape, 8);
      const { message, grid, plan } = context;
      const steps = plan.steps.slice(1);
      const nearStepStart = steps[selector % steps.length].first + (position % 4) - 1;
      for (const checkpointIndex of [nearStepStart, position % (plan.lastCheckpoint + 1)]) {
        const snapshot = await captureSnapshot(
          context,
          getCheckpointAt(plan, Math.min(checkpointIndex, plan.lastCheckpoint)),
        );
        for (let index = selector % 7; index < snapshot.field.cells.length; index += 7) {
          const explanation = explainCell(message, snapshot, index);
          expect(explanation.outcome).toBe(snapshot.field.cells[index]);
          if (explanation.by === 'update')
            expectUpdateMatchesSpec(message.stages[parseInt(explanation.point) - 1], grid, explanation);
          else if (explanation.by === 'seeding')
            expect((6 * explanation.draw) >> 24).toBe(explanation.outcome);
          else
            expect(Math.min(5, message.stages[explanation.stage].marks[explanation.mark].material)).toBe(
              explanation.outcome,
            );
        }
      }
    });
    await fc.assert(property, { seed: 90, numRuns: 30 });
  });

  it('reports that a mark covers a cell if and only if it stamps it', async () => {
    const caseArbitrary = fc.tuple(
      createMessageArbitrary({ maxBudget: 0, versions: [0xc7] }),
      fc.constantFrom('flat', 'solid'),
    );
    let coveredCount = 0;
    const property = fc.asyncProperty(caseArbitrary, async ([bytes, shape]) => {
      const context = createContext(bytes, shape, shape === 'flat' ? 40 : 10);
      for (const step of context.plan.steps.filter((step) => 'marks' in step)) {
        const snapshot = await captureSnapshot(context, getCheckpointAt(context.plan, step.first));
        for (let index = 0; index < snapshot.field.cells.length; index += 7) {
          const { reaches, by, stage, mark } = explainCell(context.message, snapshot, index);
          const last = reaches.findLast(({ covers }) => covers);
          expect(last?.mark).toBe(by === 'mark' && stage === step.stage ? mark : undefined);
          if (last) coveredCount++;
        }
      }
    });
    await fc.assert(property, { seed: 90, numRuns: 20 });
    expect(coveredCount).toBeGreaterThan(100);
  });

  it('reports the surface from before the restamp step', async () => {
    const context = createContext('one-surface', 'solid', 8);
    const snapshot = await captureNamedSnapshot(context, '1.restamp');
    const column = [0, 1, 2, 3, 4, 5, 6, 7].map((z) => explainCell(context.message, snapshot, 36 + 64 * z));
    // The first mark rises from the surface, and the third lies one cell under it.
    const baseZ = column.findIndex(({ mark }) => mark === 0 || mark === 1);
    expect(column.map(({ surface }) => surface)).toEqual(Array(8).fill(baseZ));
  });
});

describe('an external field', async () => {
  const context = createContext('valley', 'flat', 20);
  const snapshot = await captureNamedSnapshot(context, 'end');
  const cells = Buffer.from(snapshot.field.cells);
  const rows = Array.from({ length: 20 }, (_, y) => [...cells.subarray(20 * y, 20 * y + 20)]);
  const numpy = Buffer.concat([Buffer.from('\x93NUMPY\x01\x00\x02\x00{}', 'latin1'), cells]);

  it.each([
    ['digits', Buffer.from(cells.join('')), ['text']],
    ['CSV with a BOM', Buffer.from(`\ufeff${rows.join('\r\n')}\r\n`), ['text']],
    ['JSON', Buffer.from(JSON.stringify(rows)), ['text']],
    ['hex', Buffer.from(cells.toString('hex')), ['text']],
    ['a line break after', Buffer.from([...cells, 13, 10]), ['line break']],
    ['a log before', Buffer.concat([Buffer.from('Building 20 × 20\n'), cells]), ['standard error']],
    ['32-bit integers', Buffer.from(Int32Array.from(cells).buffer), ['4 bytes']],
    ['big-endian shorts', Buffer.from(Int16Array.from(cells).buffer).swap16(), ['2 bytes']],
    ['NumPy', numpy, ['NumPy']],
    ['PowerShell', Buffer.from(`\ufeff${cells.toString('latin1')}\r\n`, 'utf16le'), ['UTF-16', 'line break']],
    ['raw', cells, []],
  ])('is parsed from %s, and a wrong encoding is reported', (_, bytes, faults) => {
    for (const resolution of [{}, context.grid]) {
      expect(unwrapResult(parseExternalField(bytes, resolution))).toEqual({
        field: { ...context.grid, cells: snapshot.field.cells },
        faults: faults.map((fault) => expect.stringContaining(fault)),
      });
    }
  });

  it('infers its grid from its length only if that is unambiguous', () => {
    const parseZeros = (length, resolution = {}) => parseExternalField(new Uint8Array(length), resolution);
    expect(unwrapResult(parseZeros(1000)).field).toMatchObject({ shape: 'solid', width: 10 });
    expect(parseZeros(4096).error.message).toContain('flat 64² or solid 16³');
    expect(unwrapResult(parseZeros(4096, { shape: 'solid' })).field.width).toBe(16);
    expect(unwrapResult(parseZeros(4096, { size: 64 })).field.shape).toBe('flat');
    expect(parseZeros(81).error.message).toContain('no even size');
    expect(parseZeros(100, { shape: 'flat', size: 8 }).error.message).toContain(
      '8² has 64. That is flat 10²',
    );
    expect(parseZeros(0).error.message).toBe('The field is empty.');
    expect(parseExternalField(Buffer.from(sha256(cells)), {}).error.message).toContain(
      sha256(cells).slice(0, 20),
    );
    expect(parseExternalField(Buffer.from(getVectorText('valley')), {}).error.code).toBe('bad-field');
  });

  it('is compared with the expected field cell by cell', async () => {
    expect(await compareField(context, snapshot, cells)).toMatchObject({ differing: 0, first: null });
    const actual = Uint8Array.from(cells, (cell, index) => (index === 43 || index === 300 ? 7 : cell));
    expect(await compareField(context, snapshot, actual)).toMatchObject({
      differing: 2,
      first: { cell: [3, 2], index: 43, ours: cells[43], theirs: 7 },
      clues: expect.arrayContaining([expect.stringContaining('read as 5')]),
      slips: [],
    });
  });

  it('is recognised in another layout or at an earlier checkpoint', async () => {
    const describeDifference = async (actual) =>
      (await compareField(context, snapshot, Uint8Array.from(actual))).whole;
    expect(await describeDifference(rows.flatMap((_, x) => rows.map((row) => row[x])))).toContain(
      'running y, x',
    );
    expect(await describeDifference(rows.toReversed().flat())).toContain('but y runs backwards');
    expect(await describeDifference((await captureNamedSnapshot(context, '1.9.0')).field.cells)).toContain(
      'our field at 1.9.0',
    );

    const solid = createContext('valley', 'solid', 8);
    const solidSnapshot = await captureNamedSnapshot(solid, 'end');
    const yUp = solidSnapshot.field.cells.map(
      (_, i) => solidSnapshot.field.cells[(i & 7) + 8 * (i >> 6) + 64 * ((i >> 3) & 7)],
    );
    expect((await compareField(solid, solidSnapshot, yUp)).whole).toContain('running x, z, y');
  });

  it('is recognised in another layout when its extents differ', () => {
    const expected = { ...createGrid(3, 1, 2), cells: Uint8Array.of(0, 1, 2, 3, 4, 5) };
    expect(describeLayout(expected, Uint8Array.of(0, 3, 1, 4, 2, 5))).toContain('running y, x');
    expect(describeLayout(expected, Uint8Array.of(3, 4, 5, 0, 1, 2))).toContain('but y runs backwards');
  });

  it('reports only statistically significant patterns', async () => {
    const hills = createContext('hills', 'flat', 20);
    const halfSweepSnapshot = await captureNamedSnapshot(hills, '1.5.0');
    const getClues = async (...corruptedIndices) => {
      const actual = halfSweepSnapshot.field.cells.map((cell, index) =>
        corruptedIndices.includes(index) ? (cell + 1) % 6 : cell,
      );
      return (await compareField(hills, halfSweepSnapshot, actual)).clues.join();
    };
    expect(await getClues(0, 2, 40, 399)).toMatch(/^Only cells on the edges[^,]*, and the vertical[^,]*$/);
    expect(await getClues(22, 24, 26, 28, 30, 32, 34)).toMatch(/^Only cells of the other parity/);
    expect(await getClues(1)).toBe('');
  });
});

it.each(['latin1', 'utf8', 'utf16le'])('reads a trace whose log lines are in %s', (encoding) => {
  const bytes = Buffer.from('# Höhle\r\n1.0.0 01234567\r\n', encoding);
  expect(unwrapResult(parseExternalTrace(bytes))).toEqual(new Map([['1.0.0', '01234567']]));
});
