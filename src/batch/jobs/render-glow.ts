// Renders a glow job to a PNG in the output directory.
import { type Poster, POSTER_DEFAULTS, streamPosterPng } from '#core/export/poster';
import { deriveGlowParameters } from '#core/glow/derive';
import { toGlowLink } from '#core/glow/link';
import type { GlowRenderer } from '#core/glow/renderer';
import { createSuccess, type Result } from '#core/input/result';
import type { TaskOptions } from '#core/util/task';
import type { OutputDirectory } from '../output/directory';
import type { GlowImageJob } from '../plan/glow-jobs';
import { createGlowRecord } from '../report/job-records';
import type { GlowRecord } from '../schemas/records';

export async function runGlowJob(
  job: GlowImageJob,
  renderer: GlowRenderer,
  directory: OutputDirectory,
  options: TaskOptions,
): Promise<Result<GlowRecord>> {
  const startTime = Date.now();
  const { stem, width, height, source } = job;
  const scene = 'knobs' in source ? source : { knobs: deriveGlowParameters(source), time: 0 };
  const poster: Poster = { ...scene, width, height, ...POSTER_DEFAULTS };
  const chunks = streamPosterPng(poster, renderer, options);
  const stagedFile = await directory.sink.stage({ name: `${stem}.png`, chunks });
  const checkedFiles = stagedFile.ok ? await directory.checkPublishable([stagedFile.value]) : stagedFile;
  if (!checkedFiles.ok) return checkedFiles;
  const record = createGlowRecord(job, {
    link: toGlowLink(scene),
    adapterName: renderer.adapterName,
    elapsedSeconds: (Date.now() - startTime) / 1000,
    files: checkedFiles.value,
  });
  const publication = await directory.publishJob(record, record.files);
  return publication.ok ? createSuccess(record) : publication;
}
