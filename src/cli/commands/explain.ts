import { type Command, InvalidArgumentError } from 'commander';
import { createSuccess, createFailure } from '#core/input/result';
import { getExtents, formatGrid, getCellIndex, type Resolution, toResolution } from '#core/receiver/grid';
import { explainCell, type Explanation, captureSnapshot } from '#core/receiver/diagnostics/explain';
import {
  MATERIAL_SCORE_COLUMNS,
  formatCellCoordinates,
  describeDraw,
  describeOrigin,
  describeCoverageRule,
  describeSchedule,
  formatNumberedMaterial,
  formatCoverageTable,
} from '#core/receiver/diagnostics/format';
import { setHandler } from '../command';
import { withDiagnosticContext } from '../diagnostics/context';
import {
  addBuildOptions,
  addSingleWorldOptions,
  type BuildCommandOptions,
  CHECKPOINT_HELP,
} from '../options/build';
import { toExplanationJson } from '../output/json';
import type { CommandResult } from '../output/result';
import { formatTable } from '../output/table';

interface ExplainOptions extends BuildCommandOptions, Resolution {
  readonly cell: number[];
  readonly at: string;
}

function parseCoordinates(text: string): number[] {
  if (/^\(?\d+(, ?\d+){1,2}\)?$/.test(text)) return text.replace(/[()]/g, '').split(',').map(Number);
  throw new InvalidArgumentError('Expected zero-based coordinates x,y or x,y,z.');
}

export function defineExplainCommand(command: Command): void {
  addSingleWorldOptions(command)
    .requiredOption('--cell <x,y[,z]>', 'counted from 0', parseCoordinates)
    .option('--at <point>', `its last update up to there: ${CHECKPOINT_HELP}`, 'end');
  addBuildOptions(command);
  setHandler(command, runExplainCommand);
}

function runExplainCommand(argument: string, options: ExplainOptions): Promise<CommandResult> {
  return withDiagnosticContext(argument, options, async (context) => {
    const { message, grid, checkpoint, materialNames } = context;
    const extents = getExtents(grid);
    if (
      options.cell.length !== extents.length ||
      options.cell.some((value, axis) => value >= extents[axis])
    ) {
      const ranges = extents.map((extent, axis) => `${'xyz'[axis]} from 0 to ${extent - 1}`).join(', ');
      return createFailure(
        'bad-cell',
        `--cell must have ${ranges} at ${formatGrid(grid)}; got ${options.cell.join()}.`,
      );
    }
    const snapshot = await captureSnapshot(context, checkpoint);
    const explanation = explainCell(message, snapshot, getCellIndex(options.cell, grid));
    return createSuccess({
      json: () => ({ ...toResolution(grid), at: checkpoint.name, ...toExplanationJson(explanation) }),
      lines: () => formatExplanation(explanation, materialNames),
    });
  });
}

function formatExplanation(explanation: Explanation, names: readonly string[]): string[] {
  if (explanation.reaches) {
    const rows = formatCoverageTable(explanation.reaches);
    const marks = rows.length > 1 ? ['', ...formatTable('rll'.padEnd(rows[0].length, 'r'), rows), ''] : [];
    return [describeOrigin(explanation, names), ...marks, describeCoverageRule(explanation.reaches)];
  }
  if (explanation.by !== 'update') return [describeOrigin(explanation, names)];
  const neighbours = explanation.neighbours.map(({ cell, material }) => [
    formatCellCoordinates(cell),
    formatNumberedMaterial(material, names),
  ]);
  const materials = explanation.materials.map((candidate, material) => [
    formatNumberedMaterial(material, names),
    ...MATERIAL_SCORE_COLUMNS.map((column) => String(candidate[column])),
    material === explanation.outcome ? '←' : '',
  ]);
  return [
    describeOrigin(explanation, names),
    describeSchedule(explanation),
    '',
    ...formatTable('ll', [['neighbour', ''], ...neighbours]),
    '',
    ...formatTable('lrrrrrrrl', [['material', ...MATERIAL_SCORE_COLUMNS, ''], ...materials]),
    '',
    describeDraw(explanation),
  ];
}
