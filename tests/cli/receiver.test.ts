// The steps of docs/receiver.md, on the example receiver and on copies of it with an injected fault.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, it } from 'vitest';
import { runNinety, startNinety } from '../support/command';
import { sha256, createTemporaryDirectory } from '../support/files';
import { getExpectedBuild, getVectorText, vectors } from '../support/messages';
import { formatNodeCommand, EXAMPLE, writeFaultyReceiver } from '../support/receivers';

const directory = createTemporaryDirectory(afterAll);
const run = (...args) => runNinety([...args, '--json'], { cwd: directory });
const runVerify = (command, ...args) => run('verify', '--receiver', command, ...args);
const FLAT_10 = ['--shape', 'flat', '--size', '10'];
const IS_WINDOWS = process.platform === 'win32';

/** Runs the `next` command of a result. */
function runSuggestedCommand(next) {
  const [program, ...words] = next.match(/'[^']*'|"(?:\\"|[^"])*"|\S+/g);
  expect(program).toBe('ninety');
  return run(...words.map((word) => word.replace(/^(['"])(.*)\1$/, '$2').replaceAll('\\"', '"')));
}

function createScriptReceiver(name, source) {
  writeFileSync(join(directory, `${name}.cjs`), source);
  return formatNodeCommand(join(directory, `${name}.cjs`));
}

it('passes the example receiver on the small vectors and the refusals, and reports the run as incomplete', async () => {
  const { status, json } = await runVerify(formatNodeCommand(EXAMPLE), '--max-updates', '50000');
  expect(json).toMatchObject({ ok: true, complete: false, smallest: null });
  expect(json.suites).toMatchObject([{ passed: 15 }, { passed: vectors.refusals.length, notRun: 0 }]);
  expect(status).toBe(0);
});

describe('an injected fault', () => {
  it.concurrent.for([
    ['float-s1', 'odd-marks 8²', 'seeding', { by: 'seeding', s1: 0x8c7b9946 }],
    ['clamps-cleared', 'two-stage 64²', '2.0.0', { by: 'mark', stage: 0 }],
    ['whole-ramp', 'odd-marks 8²', '1.4.1', { by: 'update', t: 4, level: 19 }],
    ['surface-again', 'one-surface 8³', '1.restamp', { by: 'mark', mark: 2, surface: expect.any(Number) }],
  ])('%s is caught, located and named', async ([fault, vector, point, explanation], { expect }) => {
    const verified = await runVerify(formatNodeCommand(writeFaultyReceiver(fault, directory)));
    expect(verified).toMatchObject({ status: 1, json: { smallest: { name: vector, code: 'wrong-field' } } });

    const traced = await runSuggestedCommand(verified.json.smallest.next);
    expect(traced).toMatchObject({ status: 1, json: { parting: { point }, slips: [{ code: fault }] } });

    const { cell, ours: expectedMaterial } = traced.json.comparison.first;
    const explained = await runSuggestedCommand(traced.json.next);
    expect(explained).toMatchObject({
      status: 0,
      json: { at: point, cell, outcome: expectedMaterial, ...explanation },
    });
  });

  it('in the report alone, the surface read again to check the marks, is caught', async () => {
    const { json } = await runVerify(
      formatNodeCommand(writeFaultyReceiver('surface-again-in-report', directory)),
    );
    expect(json.smallest).toMatchObject({ code: 'wrong-report', message: expect.stringContaining('mark 1') });
  });

  it('in a spine leads to the numbers of the mark', async () => {
    const verified = await runVerify(formatNodeCommand(writeFaultyReceiver('truncated-spine', directory)));
    const traced = await runSuggestedCommand(verified.json.smallest.next);
    const { json } = await runSuggestedCommand(traced.json.next);
    expect(json).toMatchObject({ at: '1.stamp', by: 'mark' });
    // The second step from (2, 2) to (0, 7) is at x = 2 + ⌊−3 ÷ 10⌋.
    const spine = {
      bends: [
        [2, 2],
        [0, 7],
      ],
      nearest: [1, 4],
      covers: true,
    };
    expect(json.reaches.find(({ mark }) => mark === json.mark)).toMatchObject(spine);
  });

  it('is located in a receiver that stops at points but prints no trace', async () => {
    const faulty = writeFaultyReceiver('whole-ramp', directory);
    const receiver = createScriptReceiver(
      'untraced',
      `if (process.argv[5] !== 'trace') import(${JSON.stringify(pathToFileURL(faulty))})`,
    );
    const world = [getVectorText('odd-marks'), '--shape', 'flat', '--size', '8'];
    const { json } = await run('trace', ...world, '--receiver', receiver);
    expect(json).toMatchObject({ lastAgreed: '1.4.0', parting: { point: '1.4.1' }, faults: [] });
    expect(json.comparison.first.cell).toEqual([7, 0]);
  });

  it('after the last sweep is distinguished from one in the build', async () => {
    const receiver = formatNodeCommand(writeFaultyReceiver('surface-again-at-the-end', directory));
    const solid = ['--shape', 'solid', '--size', '8'];
    const { status, json } = await run(
      'trace',
      getVectorText('one-surface'),
      ...solid,
      '--receiver',
      receiver,
    );
    expect(json).toMatchObject({ parting: null, faults: [expect.stringContaining('after the last sweep')] });
    expect(status).toBe(1);
  });

  it('in the decoder fails a refusal', async () => {
    const { json } = await runVerify(
      formatNodeCommand(writeFaultyReceiver('lax-decoder', directory)),
      '--max-updates',
      '4096',
    );
    expect(json.smallest).toMatchObject({ name: 'refusal one-byte-more', code: 'not-refused' });
    expect(json.smallest.message).toContain('trailing-bytes 33');
  });

  it('that is not a known fault is located through files alone', async () => {
    const faulty = writeFaultyReceiver('no-wrap', directory);
    const runFaultyReceiver = (extra) =>
      execFileSync(process.execPath, [faulty, getVectorText('hills'), 'flat', '10', extra]);
    writeFileSync(
      join(directory, 'their.trace'),
      `\ufeff${runFaultyReceiver('trace')}`.replaceAll('\n', '\r\n'),
      'utf16le',
    );
    const traced = await run('trace', 'hills', ...FLAT_10, '--against', 'their.trace');
    expect(traced).toMatchObject({ status: 1, json: { slips: [] } });

    writeFileSync(join(directory, 'THEIR.raw'), runFaultyReceiver(traced.json.parting.point));
    const compared = await runSuggestedCommand(traced.json.next);
    expect(compared.json.first.cell[0]).toBe(9);
    const { json } = await runSuggestedCommand(compared.json.next);
    expect(json.neighbours.map(({ cell }) => cell[0])).toContain(0);
  });
});

describe('a receiver that violates the protocol', () => {
  it.for([
    ['crash', 'console.error("no such table"); process.exit(3)', /status 3[^]*no such table/],
    ['crash', 'console.log("truncated -1"); process.exitCode = 2', /printed “truncated -1”/],
    ['flood', 'for (;;) try { require("fs").writeSync(1, Buffer.alloc(1e4)) } catch {}', /printed over/],
    ['bad-output', 'console.log("012345".repeat(11).slice(2))', /not the digits/],
    ['bad-output', '', /empty/],
    ['wrongly-refused', 'console.log("truncated 3"); process.exitCode = 2', /truncated at offset 3/],
  ])('is reported as %s', async ([code, source, message]) => {
    const { status, json } = await runVerify(createScriptReceiver(code, source));
    expect(json.smallest).toMatchObject({
      name: 'no-budget 8²',
      code,
      message: expect.stringMatching(message),
    });
    expect(status).toBe(1);
  });

  it('is refused when it is not found', async ({ skip }) => {
    skip(IS_WINDOWS, 'cmd reports a missing program as it does a crash');
    const { status, json } = await runVerify('./no-such-receiver');
    expect([status, json.error.code]).toEqual([2, 'no-receiver']);
  });

  it('is stopped when it hangs, and is not invoked again', async () => {
    const { json } = await runVerify(
      createScriptReceiver('hang', 'setInterval(() => {}, 1000)'),
      '--timeout',
      '0.3',
      '--all',
    );
    expect(json.suites).toMatchObject([{ failures: [{ code: 'timeout' }] }, { passed: 0, failures: [] }]);
  });

  it('does not outlive Ctrl+C', async ({ skip }) => {
    skip(IS_WINDOWS, 'Windows has no signals');
    // The connection closes when the receiver exits.
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const receiver = createScriptReceiver(
      'wait',
      `require('net').connect(${server.address().port}, '127.0.0.1')`,
    );
    const child = startNinety(['verify', '--receiver', receiver, '--timeout', '100']);
    const [socket] = await once(server, 'connection');
    server.close();
    child.kill('SIGINT');
    const [[status]] = await Promise.all([once(child, 'close'), once(socket.resume(), 'close')]);
    expect(status).toBe(1);
  });

  it('gets tracing instructions when it ignores the fourth argument', async () => {
    const receiver = createScriptReceiver('plain', 'process.stdout.write(Buffer.alloc(100))');
    const { status, json } = await run('trace', 'hills', ...FLAT_10, '--receiver', receiver);
    expect([status, json.error.message]).toEqual([1, expect.stringContaining('fourth argument')]);
  });
});

describe('realize --stop-at', () => {
  it('writes the traced field, which is not reported as the finished world', async () => {
    const { points } = (await run('trace', 'valley', ...FLAT_10)).json;
    const { fingerprint } = points.find(({ point }) => point === '1.7.0');
    const { json } = await run('realize', 'valley', ...FLAT_10, '--stop-at', '1.7.0', '--out', 'part.raw');
    expect(sha256(readFileSync(join(directory, 'part.raw')))).toBe(fingerprint);
    expect(json).toMatchObject({ finished: false, stoppedAt: '1.7.0', fingerprintAtStop: fingerprint });
    expect(json).not.toHaveProperty('fingerprint');

    const asFinished = await run('compare', 'valley', 'part.raw');
    expect(asFinished).toMatchObject({
      status: 1,
      json: { size: 10, whole: expect.stringContaining('1.7.0') },
    });
    expect((await run('compare', 'valley', 'part.raw', '--at', '1.7.0')).status).toBe(0);
  });

  it('reaches the vector at the end', async () => {
    const { json } = await run('realize', 'valley', '--shape', 'solid', '--size', '32', '--stop-at', 'end');
    const { fingerprint } = getExpectedBuild('valley', 'solid', 32);
    expect(json).toMatchObject({ finished: true, fingerprintAtStop: fingerprint });
  });
});

it('fails correct cells that are encoded as text', async () => {
  const cells = execFileSync(process.execPath, [EXAMPLE, getVectorText('valley'), 'flat', '10'], {
    stdio: 'pipe',
  });
  const { status, stdout } = await runNinety(['compare', 'valley', '-'], { input: cells.join(' ') });
  expect(stdout).toMatch(/It is text[^]*All 100 cells are the same/);
  expect(status).toBe(1);
});

it.for([
  ['bad-format', 'realize', 'valley', ...FLAT_10, '--stop-at', 'seeding', '--out', 'part.png'],
  ['bad-point', 'realize', 'valley', ...FLAT_10, '--stop-at', '1.64.0'],
  ['bad-cell', 'explain', 'valley', ...FLAT_10, '--cell', '1,2,3'],
  ['too-costly', 'trace', 'valley', '--shape', 'flat', '--size', '4096'],
  ['not-found', 'compare', 'valley', 'absent.raw'],
  ['bad-usage', 'verify', '--all'],
  ['bad-usage', 'trace', 'valley', ...FLAT_10, '--timeout', '3'],
])('refuses as %s', async ([code, ...args]) => {
  const { status, json } = await run(...args);
  expect([status, json.error.code]).toEqual([2, code]);
});
