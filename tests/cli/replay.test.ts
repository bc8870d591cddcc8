import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parseReplayLog, serializeReplayLog } from '#core/play/log';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { readLogFixture, LOG_FIXTURE } from '../support/logs';
import { unwrapResult } from '../support/messages';

const log = unwrapResult(parseReplayLog(readLogFixture()));
const runReplay = (...args) => runNinety(['replay', LOG_FIXTURE, '--json', ...args]);

it('exports the edited field with an “-edited” suffix, and keeps other files', async () => {
  const directory = createTemporaryDirectory(onTestFinished);
  const plain = join(directory, 'w.raw');
  const edited = join(directory, 'w-edited.raw');
  for (const path of [plain, edited]) writeFileSync(path, 'mine');
  expect((await runReplay('--out', plain)).json.error.code).toBe('file-exists');

  const { status, json } = await runReplay('--out', plain, '--overwrite', '--world', 'valley');
  expect([status, json.edits, json.files, json.filters]).toEqual([0, 5, [edited], ['tidy', 'edited']]);
  expect(json.marked.dug).toBeGreaterThan(0);
  expect(createHash('sha256').update(readFileSync(edited)).digest('hex')).toBe(log.editedFingerprint);
  expect(readFileSync(plain, 'utf8')).toBe('mine');
});

it('marks the export as edited, so that it is refused as a MESSAGE', async () => {
  const out = join(createTemporaryDirectory(onTestFinished), 'edited valley.vox');
  const { stdout } = await runNinety(['replay', '-', '--out', out], { input: readLogFixture() });
  expect(stdout).toContain('The edits are not part of the message');
  expect(readFileSync(out, 'latin1')).toContain(
    `"Ninety edited":"edits 5, fingerprint ${log.editedFingerprint}"`,
  );
  expect((await runNinety(['inspect', out, '--json'])).json.error.code).toBe('edited-export');
});

it.each([
  ['other-world', readLogFixture(), ['--world', 'hills']],
  ['other-world', serializeReplayLog({ ...log, size: 18 }), []],
  ['damaged-log', readLogFixture().replace('"mine",', '"mine",1'), []],
  ['damaged-log', serializeReplayLog({ ...log, edits: log.edits.slice(1) }), []],
])('refuses with %s, and writes nothing', async (code, input, extraArgs) => {
  const directory = createTemporaryDirectory(onTestFinished);
  const { status, json } = await runNinety(
    ['replay', '-', '--json', '--out', join(directory, 'w.vox'), ...extraArgs],
    {
      input,
    },
  );
  expect([status, json.error.code, readdirSync(directory)]).toEqual([2, code, []]);
});
