// Real processes that are killed, race one another, or write to a full or read-only disk.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { createWorldContent } from '#core/world/world';
import { Library } from '#main/library/library';
import { startStudio } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText, unwrapResult } from '../support/messages';

const valley = createWorldContent('valley', getVectorText('valley'));
let root, library;

beforeEach(() => {
  root = createTemporaryDirectory(onTestFinished);
  library = new Library(join(root, 'library'));
});

async function postToLibrary({ address }, route, body) {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  return (await fetch(`${address}api/library${route}`, request)).json();
}

it('keeps every world intact and every acknowledged save when the server is killed during 200 saves', async () => {
  // Long notes make a write last long enough to be interrupted. Each save's number is in its source, which revisions keep.
  const createContent = (number) => ({
    ...valley,
    source: `${number}`,
    notes: `${number} `.padEnd(200_000, '.'),
  });
  const files = await Promise.all(
    [1, 2, 3, 4].map(async (n) => unwrapResult(await library.save(createContent(-n), null)).file),
  );
  const acknowledged = [];
  let sentCount = 0;
  let interruptedCount = 0;

  async function saveUntilDisconnected(studio, file, onSaved) {
    for (let origin = unwrapResult(await library.read(file)); ; onSaved()) {
      const number = sentCount++;
      const saved = await postToLibrary(studio, '', {
        content: createContent(number),
        origin: { file, hash: origin.hash },
        base: null,
      }).catch(() => null);
      if (!saved) return void interruptedCount++;
      origin = unwrapResult(saved);
      acknowledged.push({ file: origin.file, source: `${number}` });
    }
  }

  const killPoints = await fc.sample(fc.noBias(fc.tuple(fc.nat(14), fc.nat(20))), { seed: 5, numRuns: 200 });
  for (const [saves, delay] of killPoints) {
    if (acknowledged.length >= 200) break;
    const studio = await startStudio(root);
    const targetCount = acknowledged.length + saves;
    let saving;
    await new Promise((resolve) => {
      const onSaved = () => acknowledged.length > targetCount && resolve();
      saving = Promise.all(files.map((file) => saveUntilDisconnected(studio, file, onSaved))).then(resolve);
    });
    await sleep(delay);
    await studio.stop();
    await saving;

    const { worlds, problems } = unwrapResult(await new Library(library.directory).list());
    expect([worlds.map(({ file }) => file).sort(), problems]).toEqual([files.toSorted(), []]);
    for (const file of files) {
      const { source, notes, revisions } = unwrapResult(await library.read(file)).world;
      expect(notes === createContent(source).notes).toBe(true);
      const storedSources = [source, ...revisions.map((revision) => revision.source)];
      expect(storedSources).toEqual(
        expect.arrayContaining(acknowledged.filter((save) => save.file === file).map((save) => save.source)),
      );
    }
  }
  expect(acknowledged.length).toBeGreaterThanOrEqual(200);
  expect(interruptedCount).toBeGreaterThanOrEqual(8);
}, 120_000);

it('loses neither change when two processes write one world concurrently', async () => {
  const studios = await Promise.all([startStudio(root), startStudio(root)]);
  onTestFinished(() => Promise.all(studios.map((studio) => studio.stop())));
  for (let round = 0; round < 40; round++) {
    const { file, hash } = unwrapResult(await library.save(valley, null));
    const save = (studio, studioIndex) =>
      postToLibrary(studio, '', {
        content: { ...valley, notes: `${studioIndex}` },
        origin: { file, hash },
        base: null,
      });
    const saves = (await Promise.all(studios.map(save))).map(unwrapResult);
    for (const [studioIndex, saved] of saves.entries())
      expect(unwrapResult(await library.read(saved.file)).world.notes).toBe(`${studioIndex}`);
    await Promise.all(
      studios.map((studio, studioIndex) =>
        postToLibrary(studio, '/edit', { files: [file], addTags: [`${studioIndex}`] }),
      ),
    );
    expect(unwrapResult(await library.read(file)).world.tags.toSorted()).toEqual(['0', '1']);
  }
});

describe.skipIf(process.platform === 'win32')('a disk that fails (these need a POSIX shell)', () => {
  const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/tmp']).status === 0;
  const runShell = (script, commandPrefix = [], options = {}) => {
    const [command, ...args] = [
      ...commandPrefix,
      'sh',
      '-c',
      `ninety() { "$NODE" "$NINETY" library --library library "$@"; }; ${script}`,
    ];
    const env = {
      PATH: process.env.PATH,
      HOME: root,
      NODE: process.execPath,
      NINETY: join(root, 'cli', 'ninety.js'),
    };
    return spawnSync(command, args, { cwd: root, env, encoding: 'utf8', ...options });
  };
  const readDirectoryFiles = (directory) =>
    fs.readdirSync(directory).map((file) => [file, fs.readFileSync(join(directory, file), 'utf8')]);
  let initialFiles;

  beforeEach(async () => {
    // A copy, which another user can read.
    fs.cpSync('out/cli', join(root, 'cli'), { recursive: true });
    fs.writeFileSync(join(root, 'package.json'), '{"type": "module"}');
    fs.chmodSync(root, 0o755);
    await library.save({ ...valley, notes: '.'.repeat(40_000) }, null);
    initialFiles = readDirectoryFiles(library.directory);
  });

  it('is full: the error reports it and the world is unchanged', ({ skip }) => {
    skip(!canMount, 'this system does not let a process mount a private tmpfs');
    const { stdout, stderr } = runShell(
      `cp -r library old; mount -t tmpfs -o size=64k none library; cp old/* library
       ninety tags valley --add new; echo $?; ninety export --out library/out.json; echo $?; cp -r library after`,
      ['unshare', '-rm'],
    );
    expect([stdout, stderr.match(/Could not write .*: the disk is full/g).length]).toEqual(['1\n1\n', 2]);
    expect(readDirectoryFiles(join(root, 'after'))).toEqual(initialFiles);
  });

  it('accepts only part of a write: no truncated file replaces a complete one', () => {
    fs.writeFileSync(join(root, 'out.json'), 'earlier');
    const { stdout, stderr } = runShell(
      'ulimit -f 16; ninety tags valley --add new; echo $?; ninety export --out out.json --overwrite; echo $?',
    );
    expect([stdout, stderr.match(/disk-full/g).length]).toEqual(['1\n1\n', 2]);
    expect([readDirectoryFiles(library.directory), fs.readFileSync(join(root, 'out.json'), 'utf8')]).toEqual([
      initialFiles,
      'earlier',
    ]);
  });

  it('is read-only: it can be listed, and each change is refused with the cause', () => {
    fs.chmodSync(library.directory, 0o555);
    const unprivileged = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    const { stdout, stderr } = runShell(
      'ninety list; ninety add hills; ninety tags valley --add new; ninety remove valley',
      [],
      unprivileged,
    );
    fs.chmodSync(library.directory, 0o755);
    expect(stdout).toContain('1 world in');
    expect(stderr.match(/Could not .*: permission is denied/g)).toHaveLength(3);
    expect(readDirectoryFiles(library.directory)).toEqual(initialFiles);
  });
});
