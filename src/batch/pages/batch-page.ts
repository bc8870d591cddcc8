// report.html: the drift and the files of a batch. Its images link to the batch's PNG files.
import { pluralize } from '#core/util/strings';
import { formatGrid, toGrid } from '#core/receiver/grid';
import type { ComparedWorld } from '../drift/comparisons';
import type { BatchReport } from '../report/report';
import type { BuildRecord, FileRecord, GlowRecord, StoredJob } from '../schemas/records';
import { renderComparisonSection, READING_GUIDE } from './comparison-section';
import { type Html, html, renderPage } from './page';

function getImageUrl(job: BuildRecord | GlowRecord | undefined): string | undefined {
  const image = job?.files.find(({ format }) => format === 'png');
  return image && encodeURIComponent(image.name);
}

/** Links only the first file of each format, because the format `slices` has hundreds. */
function renderFileLinks(files: readonly (StoredJob['files'][number] | FileRecord)[]): Html[] {
  const namesByFormat = new Map<unknown, string[]>();
  for (const { name, format = name } of files) namesByFormat.getOrInsert(format, []).push(name);
  return [...namesByFormat.values()].map(
    ([name, ...otherNames]) =>
      html`<br /><a href="${encodeURIComponent(name)}">${name}</a
        >${otherNames.length > 0 && ` and ${otherNames.length} more`}`,
  );
}

function renderJobFigure(job: BuildRecord | GlowRecord): Html {
  const sizeLabel =
    job.shape === 'glow'
      ? `glow ${job.width} × ${job.height}`
      : formatGrid(toGrid({ shape: job.shape, size: job.size }));
  const fingerprint = job.shape === 'glow' ? '' : job.fingerprint;
  const imageUrl = getImageUrl(job);
  return html`<figure class="file">
    ${imageUrl && html`<img src="${imageUrl}" alt="" loading="lazy" />`}
    <figcaption>
      <b>${job.world} ${sizeLabel}</b> <code>${fingerprint.slice(0, 8)}</code>${renderFileLinks(job.files)}
    </figcaption>
  </figure>`;
}

function* renderSections(
  report: BatchReport,
  comparedWorlds: readonly ComparedWorld[],
): Generator<Html | false> {
  const { cancelled, missingShards, failures, jobs, glows, earlierJobs, recipe } = report;
  const detail =
    missingShards.length > 0
      ? `It lacks ${pluralize(missingShards.length, 'shard')}: ${missingShards.join(', ')}.`
      : 'Run it again to resume.';
  yield cancelled && html`<p class="caution"><b>The batch is not finished.</b> ${detail}</p>`;
  for (const { job, error } of failures)
    yield html`<p class="adrift"><b>${job} failed.</b> ${error.message}</p>`;
  yield (
    recipe.tidy &&
    html`<p class="caution">
      The files are tidied: stray cells were removed. Fingerprints and shares are of the exact fields.
    </p>`
  );
  yield recipe.enlarge > 1 && html`<p class="caution">The files are enlarged ${recipe.enlarge} times.</p>`;
  const records = new Map(jobs.map((job) => [job.job, job]));
  for (const comparedWorld of comparedWorlds)
    yield renderComparisonSection(comparedWorld, ({ stem }) => getImageUrl(records.get(stem)));
  yield html`${comparedWorlds.length > 0 && READING_GUIDE}
    <h2>Files</h2>`;
  for (const job of [...jobs, ...glows]) yield renderJobFigure(job);
  yield earlierJobs.length > 0 && html`<h2>From earlier batches</h2>`;
  for (const { files } of earlierJobs) yield html`${renderFileLinks(files)}`;
}

export function renderBatchPage(
  report: BatchReport,
  comparedWorlds: readonly ComparedWorld[],
): Iterable<string> {
  return renderPage('Batch report', renderSections(report, comparedWorlds));
}
