// Processes a job's built field on any thread: measures it and stages its files.
import type { ExportInput, ExportFile } from '#core/export/format';
import { type ExportFormat, FORMATS } from '#core/export/formats';
import { type ExportOptions, applyTidyFilter } from '#core/export/options';
import { renderFieldImage } from '#core/export/field-image';
import { encodeIndexedImagePng } from '#core/export/png';
import { createSuccess, type Result } from '#core/input/result';
import { type HeightProfile, computeHeightProfile } from '#core/measure/profile';
import type { Message } from '#core/message/model';
import type { Build, TimedBuild } from '#core/receiver/build';
import type { Grid } from '#core/receiver/grid';
import { encodeMessage } from '#core/sender/encode';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { StagedFile, FileStager } from '../output/sink';

export interface JobRequest {
  readonly name: string;
  readonly message: Message;
  readonly vocabulary: Vocabulary;
  readonly grid: Grid;
  readonly stem: string;
  readonly formats: readonly ExportFormat[];
  readonly options: ExportOptions;
  /** Whether to return a PNG of the field. */
  readonly includeImage: boolean;
}

export interface JobResult extends Omit<TimedBuild, 'field'> {
  readonly profile: HeightProfile;
  /** Parallel to the request's `formats`. */
  readonly stagedFiles: Result<StagedFile[]>[];
  readonly image: Uint8Array | null;
}

export function supportsShape(format: ExportFormat, { shape }: Pick<Grid, 'shape'>): boolean {
  return FORMATS[format].shapes.some((supportedShape) => supportedShape === shape);
}

export function toExportInput(
  { name, message, vocabulary, options }: Pick<JobRequest, 'name' | 'message' | 'vocabulary' | 'options'>,
  { field, report: { fingerprint } }: Build,
): ExportInput {
  return {
    name,
    message,
    bytes: encodeMessage(message),
    vocabulary,
    options,
    fingerprint,
    field: applyTidyFilter(field, options),
  };
}

export async function processBuild(
  request: JobRequest,
  { field, ...build }: TimedBuild,
  stager?: FileStager,
): Promise<JobResult> {
  const stagedFiles: JobResult['stagedFiles'] = [];
  if (stager && request.formats.length > 0) {
    const exportInput = toExportInput(request, { field, report: build.report });
    for (const format of request.formats)
      stagedFiles.push(await stageFiles(FORMATS[format].files(exportInput, request.stem), stager));
  }
  const image = request.includeImage
    ? encodeIndexedImagePng(renderFieldImage(field, request.vocabulary), {})
    : null;
  return { ...build, profile: computeHeightProfile(field), stagedFiles, image };
}

async function stageFiles(files: Iterable<ExportFile>, stager: FileStager): Promise<Result<StagedFile[]>> {
  const stagedFiles: StagedFile[] = [];
  for (const file of files) {
    const stagedFile = await stager.stage(file);
    if (!stagedFile.ok) return stagedFile;
    stagedFiles.push(stagedFile.value);
  }
  return createSuccess(stagedFiles);
}
