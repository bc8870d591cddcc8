// Exports one field to the `--out` paths of `realize` and `replay`.
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import type { HashCheck } from '#batch/output/replace-rule';
import { toExportInput, supportsShape } from '#batch/jobs/process-build';
import type { ExportInput, ExportFile } from '#core/export/format';
import {
  validateFormat,
  type ExportFormat,
  FORMAT_NAMES,
  FORMATS,
  isExportFormat,
} from '#core/export/formats';
import { EDITED_SUFFIX, hasEditedMarker } from '#core/export/edited';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { Message } from '#core/message/model';
import type { Build } from '#core/receiver/build';
import { checkCost } from '#core/receiver/cost';
import type { Grid } from '#core/receiver/grid';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { isSpecialFile, tryFileOperation } from '#main/files';
import { readWorldInputs } from '../input/worlds';
import { checkOutput, createContentCheck, type OutputFileOptions, writeOutput } from './files';

export interface ExportTarget {
  readonly path: string;
  readonly format: ExportFormat;
}

interface ExportBuildOptions extends Pick<OutputFileOptions, 'overwrite'> {
  readonly maxUpdates?: number;
  /** Builds another message on the same grid. */
  readonly rebuild: (message: Message) => Promise<Result<Build>>;
}

const MAX_LISTED_PATHS = 8;
const SLICE_SUFFIX = /\d{3}\.png$/;

export function resolveTargets(
  paths: readonly string[],
  formatName: string | undefined,
  grid: Grid,
  vocabulary: Vocabulary,
): Result<ExportTarget[]> {
  if (formatName !== undefined && paths.length > 1)
    return createFailure(
      'bad-usage',
      `--format ${formatName} applies to one --out, but got ${paths.length}. Omit it to use each file's extension.`,
    );
  const targets: ExportTarget[] = [];
  for (const path of new Set(paths)) {
    const format = resolveFormat(path, formatName, grid, vocabulary);
    if (!format.ok) return format;
    targets.push({ path, format: format.value });
  }
  return createSuccess(targets);
}

function resolveFormat(
  path: string,
  formatName: string | undefined,
  grid: Grid,
  vocabulary: Vocabulary,
): Result<ExportFormat> {
  if (/^-?$|[/\\]$/.test(path))
    return createFailure('bad-usage', `--out must be a file path; got “${path}”.`);
  const format = (formatName ?? extname(path).slice(1)).toLowerCase();
  if (!isExportFormat(format)) {
    const reason =
      formatName === undefined
        ? `--out “${path}” has no supported extension`
        : `--format “${formatName}” is not supported`;
    return createFailure('bad-format', `${reason}. The formats are ${FORMAT_NAMES.join(', ')}.`);
  }
  if (!supportsShape(format, grid))
    return createFailure('bad-format', `Format ${format} does not support the shape ${grid.shape}.`);
  const formatCheck = validateFormat(format, vocabulary);
  return formatCheck.ok ? createSuccess(format) : formatCheck;
}

/** An edited field gets a file name suffix, because some formats cannot store metadata. */
function getMainPath({ edited }: ExportInput, requestedPath: string): string {
  const { dir, name, ext } = parse(requestedPath);
  return !edited || hasEditedMarker(name) || isSpecialFile(requestedPath)
    ? requestedPath
    : join(dir, `${name}${EDITED_SUFFIX}${ext}`);
}

function listFiles(exportInput: ExportInput, { path, format }: ExportTarget): ExportFile[] {
  const mainPath = getMainPath(exportInput, path);
  const files = [...FORMATS[format].files(exportInput, basename(mainPath, extname(mainPath)))];
  return files.map(({ name, chunks }, index) => ({
    // Slices have no main file.
    name: index === 0 && format !== 'slices' ? mainPath : join(dirname(mainPath), name),
    chunks,
  }));
}

/** Slices left by a taller world, which would be mistaken for the top layers of this one. */
async function listStaleSlices(slices: readonly ExportFile[]): Promise<string[]> {
  const { dir, base } = parse(slices[0].name);
  const prefix = base.replace(SLICE_SUFFIX, '');
  const names = await readdir(resolve(dir)).catch(() => []);
  return names
    .filter((name) => name.replace(SLICE_SUFFIX, '') === prefix)
    .filter((name) => Number.parseInt(name.slice(prefix.length), 10) >= slices.length)
    .map((name) => join(dir, name));
}

/** Checks every file before it writes any, and returns the paths. */
export async function writeTargets(
  exportInput: ExportInput,
  targets: readonly ExportTarget[],
  options: OutputFileOptions,
  getPreviousExport?: (target: ExportTarget) => Promise<ExportInput | null>,
): Promise<Result<string[]>> {
  const files = new Map<string, ExportFile>();
  const stalePaths: string[] = [];
  for (const target of targets) {
    const targetFiles = listFiles(exportInput, target);
    for (const file of targetFiles) {
      if (files.has(resolve(file.name)))
        return createFailure('bad-usage', `Two --out options would both write ${file.name}.`);
      files.set(resolve(file.name), file);
    }
    if (target.format === 'slices') stalePaths.push(...(await listStaleSlices(targetFiles)));
    let previous: Promise<ExportInput | null> | undefined;
    for (const path of [...targetFiles.map(({ name }) => name), ...stalePaths]) {
      const matchExport = (source: ExportInput | null | undefined): HashCheck =>
        createContentCheck(
          () => (source && listFiles(source, target).find(({ name }) => name === path)?.chunks) ?? [],
        );
      const replaceable = await checkOutput(path, options, [
        matchExport(exportInput),
        async (hash) => matchExport(await (previous ??= getPreviousExport?.(target)))(hash),
      ]);
      if (!replaceable.ok) return replaceable;
    }
  }
  for (const { name, chunks } of files.values()) {
    const written = await writeOutput(name, options.command, chunks);
    if (!written.ok) return written;
  }
  for (const path of stalePaths) {
    const removed = await tryFileOperation(`delete ${path}`, () => rm(path));
    if (!removed.ok) return removed;
  }
  return createSuccess([...files.values()].map(({ name }) => name));
}

/**
 * An export from another machine or release is not in the output log. It is unmodified if the world in its metadata,
 * built and exported with the current options, gives the same bytes.
 */
export function exportBuild(
  world: Parameters<typeof toExportInput>[0],
  build: Build,
  targets: readonly ExportTarget[],
  { overwrite, maxUpdates, rebuild }: ExportBuildOptions,
): Promise<Result<string[]>> {
  const exportInput = toExportInput(world, build);
  async function getPreviousExport(target: ExportTarget): Promise<ExportInput | null> {
    const paths = listFiles(exportInput, target).map(({ name }) => name);
    // Headerless formats have their metadata in a JSON sidecar.
    const inputs = await readWorldInputs([resolve(paths.find((path) => path.endsWith('.json')) ?? paths[0])]);
    if (!inputs.ok || !inputs.value[0].world) return null;
    const [{ name, bytes, vocabulary }] = inputs.value;
    const message = decodeMessage(bytes);
    if (!message.ok || !checkCost(message.value, build.field, maxUpdates).ok) return null;
    const rebuilt = validateFormat(target.format, vocabulary).ok ? await rebuild(message.value) : null;
    return rebuilt?.ok
      ? toExportInput({ ...world, name, vocabulary, message: message.value }, rebuilt.value)
      : null;
  }
  return writeTargets(exportInput, targets, { command: 'realize', overwrite }, getPreviousExport);
}

export function formatPathList(paths: readonly string[]): string {
  return paths.length > MAX_LISTED_PATHS
    ? `${paths[0]} and ${paths.length - 1} more`
    : new Intl.ListFormat('en').format(paths);
}
