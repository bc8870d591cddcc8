// Formats diagnostic results, for both the command line and the studio.
import { pluralize } from '#core/util/strings';
import type { FieldComparison } from './compare';
import type { MaterialScore, Explanation, MarkLocation, UpdateExplanation } from './explain';
import type { TraceDivergence } from './divergence';
import { formatCheckpoint } from './checkpoints';
import type { MarkCoverage } from './mark-coverage';
import type { KnownFault } from './known-faults';

const MAX_NAMED_MARKS = 6;

export const MATERIAL_SCORE_COLUMNS = [
  'abundance',
  'gravity',
  'bonds',
  'score',
  'k',
  'weight',
  'sum',
] as const satisfies (keyof MaterialScore)[];

/** Includes the material's number, which is the value in an external receiver's field. */
export function formatNumberedMaterial(material: number, names: readonly string[]): string {
  return material < names.length ? `${material} ${names[material]}` : `the byte ${material}`;
}

export function formatCellCoordinates(cell: readonly number[]): string {
  return `(${cell.join(', ')})`;
}

function formatMarkList(marks: readonly MarkLocation[]): string {
  const groups = [...new Set(marks.map(({ stage }) => stage))].map((stage) => {
    const numbers = marks.filter((location) => location.stage === stage).map(({ mark }) => mark + 1);
    return `${numbers.length > 1 ? 'marks' : 'mark'} ${numbers.join(', ')} of stage ${stage + 1}`;
  });
  return groups.join(' and ');
}

function formatHex32(word: number): string {
  return `0x${word.toString(16).toUpperCase().padStart(8, '0')}`;
}

export function describeOrigin(explanation: Explanation, names: readonly string[]): string {
  const surface =
    explanation.surface === null
      ? ''
      : ` This stamping read its column’s surface as S = ${explanation.surface}.`;
  return describeCause(explanation, names) + surface;
}

function describeCause(explanation: Explanation, names: readonly string[]): string {
  const prefix = `Cell ${formatCellCoordinates(explanation.cell)}, index ${explanation.index}, is ${formatNumberedMaterial(explanation.outcome, names)}`;
  if (explanation.by === 'update') return `${prefix}, by its update at ${explanation.point}.`;
  if (explanation.by === 'mark')
    return `${prefix}: ${formatMarkList([explanation])} stamped and clamped it, so sweeps skip it.`;
  const inputs = `s0 = ${formatHex32(explanation.s0)}, s1 = ${formatHex32(explanation.s1)} and stream ${formatHex32(explanation.stream)}`;
  return `${prefix}, as it was seeded: ${inputs} give the draw ${explanation.draw}, and (6 × draw) >> 24 = ${explanation.outcome}.`;
}

export function describeSchedule(update: UpdateExplanation): string {
  const { t, epoch, stream, level, coldness: inverseTemperature, up } = update;
  return `t ${t}, epoch ${epoch}, stream ${stream}, up ${up}, level ${level}, 765 + 19 × level = ${inverseTemperature}`;
}

export function describeDraw({ draw, total, target }: UpdateExplanation): string {
  return `Target = ⌊draw ${draw} × total ${total} ÷ 2²⁴⌋ = ${target}. The first sum above it wins.`;
}

/** A header row, then one row for each mark. */
export function formatCoverageTable(coverages: readonly MarkCoverage[]): string[][] {
  const depthHeader = coverages.some(({ depth }) => depth) ? ['z range'] : [];
  const rows = coverages.map(({ depth, ...coverage }) => [
    coverage.mark + 1,
    coverage.bends.map(formatCellCoordinates).join(' to '),
    formatCellCoordinates(coverage.nearest),
    coverage.distanceSquared,
    coverage.radiusSquared,
    ...(depth ? [`[${depth.from}, ${depth.to})`] : []),
    coverage.covers ? 'yes' : 'no',
  ]);
  const headers = ['mark', 'bends', 'spine cell', 'distance²', 'radius²', ...depthHeader, 'covers'];
  return [headers, ...rows.map((row) => row.map(String))];
}

export function describeCoverageRule(coverages: readonly MarkCoverage[]): string {
  if (coverages.length === 0) return 'This stamping has no mark to stamp.';
  const depth = coverages[0].depth ? ', and its z is in the range' : '';
  return `A mark covers the cell when its nearest spine cell has distance² ≤ radius²${depth}. The last to cover it wins.`;
}

function describeKnownFaults(faults: readonly KnownFault[]): string[] {
  return faults.map(({ message }) => `We get the same from a receiver that ${message}.`);
}

export function describeComparison(comparison: FieldComparison, names: readonly string[]): string[] {
  const { cells, differing, first, marks, whole, clues, slips } = comparison;
  if (!first) return [`All ${pluralize(cells, 'cell')} are the same.`];
  const actual = formatNumberedMaterial(first.theirs, names);
  const expected = formatNumberedMaterial(first.ours, names);
  const suffix = marks.length > MAX_NAMED_MARKS ? ` and ${marks.length - MAX_NAMED_MARKS} more` : '';
  const markList = formatMarkList(marks.slice(0, MAX_NAMED_MARKS));
  return [
    `${differing.toLocaleString('en')} of ${pluralize(cells, 'cell')} ${differing === 1 ? 'differs' : 'differ'}. ` +
      `The first is ${formatCellCoordinates(first.cell)}, index ${first.index}: theirs is ${actual}, ours ${expected}.`,
    ...(marks.length === 0 ? [] : [`Clamped cells differ: those of ${markList}${suffix}.`]),
    ...(whole === null ? clues : [whole]),
    ...describeKnownFaults(slips),
  ];
}

export function describeDivergence({
  agreed,
  lastAgreed,
  parting,
  faults,
  slips,
}: TraceDivergence): string[] {
  const agreement = lastAgreed
    ? `They agree at ${pluralize(agreed, 'point')}, up to ${lastAgreed.name}.`
    : null;
  if (!parting) return [agreement ?? 'The traces have no point in common.', ...faults];
  const checkpoint = parting.point;
  const omittedCount = checkpoint.index - (lastAgreed?.index ?? -1) - 1;
  return [
    `The traces part at ${formatCheckpoint(checkpoint)}.${agreement ? ` ${agreement}` : ''}`,
    ...(omittedCount > 0
      ? [`Theirs leaves out the ${pluralize(omittedCount, 'point')} before it, where the fault may lie.`]
      : []),
    ...(checkpoint.step || slips.length > 0
      ? []
      : ['Check that both are of the same message, shape and size.']),
    ...faults,
    ...describeKnownFaults(slips),
  ];
}
