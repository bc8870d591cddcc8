// Play's long tasks, which run in workers: building the solid and exporting the edited field.
import { createEditedExportInput } from '#core/export/edited';
import { validateFormat, type ExportFormat } from '#core/export/formats';
import { DEFAULT_EXPORT_OPTIONS, listFilterNames } from '#core/export/options';
import { createSuccess, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import { type ReplayLog, serializeReplayLog } from '#core/play/log';
import type { ReplayTarget } from '#core/play/replay';
import type { Build } from '#core/receiver/build';
import { checkCost } from '#core/receiver/cost';
import type { EngineChoice } from '#core/receiver/engine';
import type { Field } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import type { TaskOptions } from '#core/util/task';
import { slugifyName } from '#core/util/slug';
import { downloadFile } from '../../ui/files';
import { buildWorker, exportWorker } from '../../workers/clients';

export async function buildReplayTarget(
  target: ReplayTarget,
  engine: EngineChoice,
  options: TaskOptions,
): Promise<Result<Build>> {
  const message = decodeMessage(decodeBase64url(target.message));
  if (!message.ok) return message;
  const request = { message: message.value, grid: toGrid({ shape: 'solid', size: target.size }), engine };
  const cost = checkCost(request.message, request.grid);
  return cost.ok ? buildWorker.run((api, remoteOptions) => api.build(request, remoteOptions), options) : cost;
}

function getBaseName({ name, size }: ReplayTarget): string {
  return `${slugifyName(name)}-solid-${size}`;
}

export function downloadLog(log: ReplayLog): void {
  downloadFile(`${getBaseName(log)}-replay.json`, [serializeReplayLog(log)]);
}

/** `field` is the result of replaying `log`. */
export async function downloadEditedField(
  log: ReplayLog,
  field: Field,
  format: ExportFormat,
): Promise<Result<void>> {
  const message = decodeMessage(decodeBase64url(log.message));
  const formatCheck = validateFormat(format, log.vocabulary);
  if (!message.ok) return message;
  if (!formatCheck.ok) return formatCheck;
  const input = createEditedExportInput(log, message.value, field, DEFAULT_EXPORT_OPTIONS);
  const baseName = [getBaseName(log), ...listFilterNames(input.options, true)].join('-');
  const file = await exportWorker.run<File>((api) => api.exportField(input, format, baseName));
  return file.ok ? createSuccess(downloadFile(file.value.name, [file.value])) : file;
}
