// The text that describes a comparison, shared by the studio, HTML reports and the command line.
import { isFrozen, type Message } from '#core/message/model';
import { formatGrid, type Shape, toGrid } from '#core/receiver/grid';
import { SWEEPS_WITHOUT_BUDGET } from '#core/receiver/schedule';
import { type Comparison, type ComparisonRow, MIN_REPRESENTATIVE_SOLID_SIZE } from './comparison';
import { PROFILE_BAND_COUNT } from './profile';

export interface ComparisonWarning {
  readonly code: 'small-solid' | 'frozen' | 'fixed-sweeps';
  readonly message: string;
}

export const VERDICT_NAMES: Record<ComparisonRow['verdict'], string> = {
  reference: 'reference',
  same: 'same composition',
  adrift: 'adrift',
  'too-few-seeds': 'too few seeds to tell',
};

export const LAYOUT_NOTE =
  'The layout differs between sizes even where the composition holds: the marks stay, but the hills stand elsewhere.';

const formatList = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

export function listComparisonWarnings({ stages }: Message, { sizes }: Comparison): ComparisonWarning[] {
  const warnings: ComparisonWarning[] = [];
  if (sizes.some(({ tooSmall }) => tooSmall)) {
    const message = `Solids narrower than ${MIN_REPRESENTATIVE_SOLID_SIZE} are too small to stand for a world.`;
    warnings.push({ code: 'small-solid', message });
  }
  const frozen = stages.flatMap(({ grain }, index) => (isFrozen(grain) ? String(index + 1) : []));
  if (frozen.length > 0) {
    const subject = frozen.length === 1 ? `Stage ${frozen[0]} is` : `Stages ${formatList(frozen)} are`;
    const message = `${subject} frozen: past the mixing window, the composition depends on the budget, and may on the size.`;
    warnings.push({ code: 'frozen', message });
  }
  if (stages[0].budget === null) {
    const message = `This old message has ${SWEEPS_WITHOUT_BUDGET} sweeps a stage at every size, so a large build settles less for its size than a small one.`;
    warnings.push({ code: 'fixed-sweeps', message });
  }
  return warnings;
}

export function formatComparisonRowName(
  shape: Shape,
  across: 'sizes' | 'budgets',
  { size, budget }: ComparisonRow,
): string {
  if (across === 'sizes') return formatGrid(toGrid({ shape, size }));
  return budget === null ? 'as written' : `budget ${budget}`;
}

/** One sentence per finding. */
export function describeFindings(
  shape: Shape,
  across: 'sizes' | 'budgets',
  rows: readonly ComparisonRow[],
  names: readonly string[],
): string[] {
  const reference = rows.find(({ verdict }) => verdict === 'reference');
  if (!reference || rows.length < 2) return [];
  const getRowName = (row: ComparisonRow): string =>
    across === 'budgets' && row.budget === null
      ? 'the budget as written'
      : formatComparisonRowName(shape, across, row);
  const [adrift, same, inconclusive] = (['adrift', 'same', 'too-few-seeds'] as const).map((verdict) =>
    rows.filter((row) => row.verdict === verdict),
  );
  const bounds = formatList(same.map(({ shiftRange }) => (shiftRange?.[1] ?? 0).toFixed(2)));
  const unmodifiedVerdict = across === 'budgets' && rows.find(({ budget }) => budget === null)?.verdict;
  return [
    unmodifiedVerdict === 'adrift' && 'Settling longer changes this world.',
    unmodifiedVerdict === 'same' && 'Settling longer changes this world no more than another seed does.',
    ...adrift.map(
      (row) =>
        `Adrift at ${getRowName(row)}: ${describeShift(row, reference, names)} than at ${getRowName(reference)}${describeHeight(row)}.`,
    ),
    ...rows.flatMap((row) =>
      row.foldChanges.map(
        (material) =>
          `The share of ${names[material]} changes severalfold: ${row.shares[material].toFixed(2)}% at ${getRowName(row)} against ${reference.shares[material].toFixed(2)}% at ${getRowName(reference)}${row.verdict === 'adrift' ? '' : '; more seeds would tell whether that is chance'}.`,
      ),
    ),
    same.length > 0 &&
      `At ${formatList(same.map(getRowName))} the composition is that of ${getRowName(reference)}, to within ${bounds} points.`,
    inconclusive.length > 0 &&
      `There are too few seeds to tell at ${formatList(inconclusive.map(getRowName))}; build more.`,
  ].filter((sentence) => sentence !== false);
}

function describeShift(
  { material, shares }: ComparisonRow,
  reference: ComparisonRow,
  names: readonly string[],
): string {
  const difference = shares[material] - reference.shares[material];
  return `${Math.abs(difference).toFixed(2)} points ${difference > 0 ? 'more' : 'less'} ${names[material]}`;
}

function describeHeight({ byHeight }: ComparisonRow): string {
  const magnitudes = byHeight.map(({ shift }) => Math.abs(shift));
  const band = magnitudes.indexOf(Math.max(...magnitudes));
  return `; they differ most at ${Math.round((100 * (band + 0.5)) / PROFILE_BAND_COUNT)}% of the height`;
}
