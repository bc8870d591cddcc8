import type { Command } from 'commander';
import { createEditedExportInput } from '#core/export/edited';
import {
  validateExportOptions,
  DEFAULT_EXPORT_OPTIONS,
  type ExportOptions,
  listFilterNames,
} from '#core/export/options';
import { createSuccess, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { pluralize } from '#core/util/strings';
import { decodeBase64url, toBase64url } from '#core/message/text';
import { type ReplayLog, parseReplayLog } from '#core/play/log';
import { checkReplayTarget, createInitialBuild, applyReplayLog } from '#core/play/replay';
import { describeSurvival, countMarkedCells } from '#core/play/survival';
import { checkCost } from '#core/receiver/cost';
import { formatGrid, toGrid } from '#core/receiver/grid';
import { setHandler } from '../command';
import { parseInputText } from '../input/file';
import { readVocabularyFile, readWorldInputs } from '../input/worlds';
import { addBuildOptions, addScaleOptions, type BuildCommandOptions } from '../options/build';
import { collectRepeatedOption, createOverwriteOption } from '../options/common';
import { formatPathList, resolveTargets, writeTargets } from '../output/exports';
import type { CommandResult } from '../output/result';
import { formatTable } from '../output/table';
import { withBuildService } from '../runtime/services';

interface ReplayOptions extends BuildCommandOptions, Partial<Omit<ExportOptions, 'tidy'>> {
  readonly world?: string;
  readonly out?: string[];
  readonly format?: string;
  readonly overwrite?: boolean;
}

async function readReplayInput(
  path: string,
  { world, vocabulary }: ReplayOptions,
): Promise<Result<ReplayLog>> {
  const log = await parseInputText(path, parseReplayLog);
  if (!log.ok) return log;
  const inputs = await readWorldInputs(world === undefined ? [] : [world]);
  if (!inputs.ok) return inputs;
  for (const input of inputs.value) {
    const worldCheck = checkReplayTarget(log.value, {
      message: toBase64url(input.bytes),
      size: log.value.size,
    });
    if (!worldCheck.ok) return worldCheck;
  }
  const vocabularyOverride = await readVocabularyFile(vocabulary);
  return vocabularyOverride.ok
    ? createSuccess({ ...log.value, vocabulary: vocabularyOverride.value ?? log.value.vocabulary })
    : vocabularyOverride;
}

export function defineReplayCommand(command: Command): void {
  command
    .argument('<log>', 'a replay log saved in play, or - for standard input')
    .option('--world <message>', 'refuse the log unless it is of this message')
    .option(
      '--out <file>',
      'write the edited field, in the format of the extension; the name gains “-edited”; may be repeated',
      collectRepeatedOption,
    )
    .option('--format <name>', 'any that realize has for a solid')
    .addOption(createOverwriteOption());
  addScaleOptions(command);
  addBuildOptions(command);
  setHandler(command, runReplayCommand);
}

async function runReplayCommand(path: string, options: ReplayOptions): Promise<CommandResult> {
  const opened = await readReplayInput(path, options);
  if (!opened.ok) return opened;
  const log = opened.value;
  const { name, size, tidy, fingerprint, editedFingerprint } = log;
  const {
    out = [],
    enlarge = DEFAULT_EXPORT_OPTIONS.enlarge,
    cellSize = DEFAULT_EXPORT_OPTIONS.cellSize,
  } = options;
  const bytes = decodeBase64url(log.message);
  const filters = { tidy, enlarge, cellSize };
  const grid = toGrid({ shape: 'solid', size });
  const message = decodeMessage(bytes);
  if (!message.ok) return message;
  const cost = checkCost(message.value, grid, options.maxUpdates);
  if (!cost.ok) return cost;
  const targets = resolveTargets(out, options.format, grid, log.vocabulary);
  if (!targets.ok) return targets;
  const filterCheck = validateExportOptions(filters, grid);
  if (!filterCheck.ok) return filterCheck;

  return withBuildService(options.threads, async (service, startProgressBar) => {
    const built = await service.build(
      { message: message.value, grid, engine: options.engine },
      startProgressBar(),
    );
    if (!built.ok) return built;
    const edited = await applyReplayLog(log, createInitialBuild(built.value, tidy));
    if (!edited.ok) return edited;
    const { field, report, damage } = edited.value;
    const exportInput = createEditedExportInput(log, message.value, field, filters);
    const files = await writeTargets(exportInput, targets.value, {
      command: 'replay',
      overwrite: options.overwrite,
    });
    if (!files.ok) return { ...files, status: 1 };
    const survival = describeSurvival(report, damage);
    const marked = countMarkedCells(report, damage);
    return createSuccess({
      json: () => ({
        name,
        message: log.message,
        size,
        fingerprint,
        tidy,
        edits: log.edits.length,
        editedFingerprint,
        marked: { stamped: marked.stamped, held: marked.held, dug: marked.dug, filled: marked.filled },
        engine: built.value.engine,
        files: files.value,
        filters: listFilterNames(filters, true),
      }),
      lines: () => [
        `${name}, solid ${formatGrid(grid)}${tidy ? ', tidied' : ''}: ${pluralize(log.edits.length, 'edit')} replayed to the identical field`,
        `The edits are not part of the message, which is still ${pluralize(bytes.length, 'byte')}.`,
        `Built  ${fingerprint}`,
        `Edited ${editedFingerprint}`,
        ...(survival.length === 0
          ? []
          : ['', ...formatTable('lrr', [['marked cells', '', ''], ...survival])]),
        ...(files.value.length === 0 ? [] : [`\nWrote ${formatPathList(files.value)}`]),
      ],
    });
  });
}
