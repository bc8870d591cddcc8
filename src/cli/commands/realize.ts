import type { Command } from 'commander';
import {
  validateExportOptions,
  DEFAULT_EXPORT_OPTIONS,
  type ExportOptions,
  listFilterNames,
} from '#core/export/options';
import { createSuccess } from '#core/input/result';
import { computeComposition } from '#core/measure/drift';
import { pluralize } from '#core/util/strings';
import { formatGrid, type Resolution } from '#core/receiver/grid';
import { describeSurvivalStatus, type WorldReport, REGIME_DESCRIPTIONS } from '#core/receiver/report';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { setHandler } from '../command';
import { readBuildInput } from '../input/build-input';
import {
  addBuildOptions,
  addFilterOptions,
  addSingleWorldOptions,
  type BuildCommandOptions,
  CHECKPOINT_HELP,
  FORMATS_HELP,
} from '../options/build';
import { collectRepeatedOption, createOverwriteOption } from '../options/common';
import { toBuildReportJson } from '../output/json';
import type { CommandResult } from '../output/result';
import { formatTable } from '../output/table';
import { withBuildService } from '../runtime/services';

interface RealizeOptions extends BuildCommandOptions, Resolution, Partial<ExportOptions> {
  readonly out?: string[];
  readonly format?: string;
  readonly overwrite?: boolean;
  readonly stopAt?: string;
}

export function defineRealizeCommand(command: Command): void {
  addSingleWorldOptions(command)
    .option(
      '--out <file>',
      'write it, in the format of the extension; may be repeated',
      collectRepeatedOption,
    )
    .option('--format <name>', FORMATS_HELP)
    .addOption(createOverwriteOption())
    .option('--stop-at <point>', `stop there, and write the unfinished field as raw: ${CHECKPOINT_HELP}`);
  addFilterOptions(command);
  addBuildOptions(command);
  setHandler(command, runRealizeCommand);
}

async function runRealizeCommand(argument: string, options: RealizeOptions): Promise<CommandResult> {
  const { shape, size, out = [], stopAt } = options;
  if (stopAt !== undefined)
    return (await import('./realize-partial')).runPartialBuild(argument, stopAt, options);
  const input = await readBuildInput(argument, options);
  if (!input.ok) return input;
  const { name, vocabulary, message, grid } = input.value;
  // Loading the formats takes as long as a small build.
  const exporter = out.length === 0 ? null : await import('../output/exports');
  const targets = exporter?.resolveTargets(out, options.format, grid, vocabulary) ?? createSuccess([]);
  if (!targets.ok) return targets;
  const {
    tidy = DEFAULT_EXPORT_OPTIONS.tidy,
    enlarge = DEFAULT_EXPORT_OPTIONS.enlarge,
    cellSize = DEFAULT_EXPORT_OPTIONS.cellSize,
  } = options;
  const filters = { tidy, enlarge, cellSize };
  const filterCheck = validateExportOptions(filters, grid);
  if (!filterCheck.ok) return filterCheck;

  return withBuildService(options.threads, async (service, startProgressBar) => {
    const request = { message, grid, engine: options.engine };
    const built = await service.build(request, startProgressBar());
    if (!built.ok) return built;
    const { report, seconds, engine, engineLabel } = built.value;
    const world = { name, vocabulary, message, options: filters };
    const files =
      (await exporter?.exportBuild(world, built.value, targets.value, {
        overwrite: options.overwrite,
        maxUpdates: options.maxUpdates,
        rebuild: (previous) => service.build({ ...request, message: previous }, startProgressBar()),
      })) ?? createSuccess([]);
    if (!files.ok) return { ...files, status: 1 };
    const appliedFilters = listFilterNames(filters);
    return createSuccess({
      json: () => ({
        shape,
        size,
        ...toBuildReportJson(report),
        seconds,
        engine,
        file: out.at(0) ?? null,
        files: files.value,
        filters: appliedFilters,
      }),
      lines: () => [
        `${name}, ${shape} ${formatGrid(grid)}: ${pluralize(report.sweeps, 'sweep')} in ${seconds.toFixed(2)} s on ${engineLabel}`,
        ...formatBuildReport(report, getMaterialNames(vocabulary)),
        ...(exporter
          ? [
              `\nWrote ${exporter.formatPathList(files.value)}${appliedFilters.length > 0 ? `, filtered: ${appliedFilters.join(', ')}` : ''}`,
            ]
          : []),
      ],
    });
  });
}

function formatBuildReport(
  { fingerprint, frozen, counts, marks }: WorldReport,
  names: readonly string[],
): string[] {
  const composition = computeComposition(counts).map((percentage, material) => [
    names[material],
    `${percentage.toFixed(2)}%`,
    String(counts[material]),
  ]);
  const survival = marks.map((mark) => [
    ...[mark.stage + 1, mark.mark + 1, names[mark.material], mark.stamped, mark.kept, mark.held].map(String),
    describeSurvivalStatus(mark),
  ]);
  return [
    `Fingerprint ${fingerprint}`,
    frozen ? `Frozen. ${REGIME_DESCRIPTIONS.frozen}` : `Sampled. ${REGIME_DESCRIPTIONS.sampled}`,
    '',
    ...formatTable('lrr', [['material', 'share', 'cells'], ...composition]),
    ...(marks.length === 0
      ? []
      : [
          '',
          ...formatTable('rrlrrrl', [
            ['stage', 'mark', 'material', 'stamped', 'kept', 'held', ''],
            ...survival,
          ]),
        ]),
  ];
}
