import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { planBatch } from '#batch/plan/plan';
import { parseRecipe } from '#batch/plan/recipe';
import { Batch } from '#batch/batch';
import { ExportDirectory } from '#main/export/export-directory';
import { createTemporaryDirectory } from '../support/files';
import { unwrapResult } from '../support/messages';

// Another release rebuilds every job, so the fixture is read as the release that wrote it.
vi.mock('../../package.json', () => ({ version: '0.2.0' }));

/** Release 0.2.0 was killed during `batch hills --flat 8,10,2048 --formats raw`, after two jobs. */
function copyKilledBatch() {
  const directory = createTemporaryDirectory(onTestFinished);
  cpSync(join(import.meta.dirname, '../fixtures/batch-killed-v1'), directory, { recursive: true });
  const runDirectory = join(directory, '.ninety-run-5bce98f7-19957-69c15f89');
  const journalPath = join(runDirectory, '.journal');
  mkdirSync(runDirectory);
  renameSync(join(directory, 'journal.jsonl'), journalPath);
  const recipe = unwrapResult(parseRecipe(readFileSync(join(directory, 'report.json'), 'utf8')));
  return {
    journalPath,
    openBatch: () => Batch.open(unwrapResult(planBatch(recipe)), new ExportDirectory(directory)),
  };
}

it('resumes from a journal of release 0.2.0, even if its last line ends within a character', async () => {
  const { journalPath, openBatch } = copyKilledBatch();
  appendFileSync(journalPath, Buffer.from('{"job":"é').subarray(0, -1));
  const batch = unwrapResult(await openBatch());
  expect([batch.upToDateCount, batch.pendingJobs.map(({ stem }) => stem)]).toEqual([2, ['hills-flat-2048']]);
});

it('rejects a journal over the file size limit', async () => {
  const { journalPath, openBatch } = copyKilledBatch();
  truncateSync(journalPath, 300 * 2 ** 20);
  expect((await openBatch()).error?.code).toBe('too-large');
});
