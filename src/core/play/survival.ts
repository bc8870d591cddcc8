// Summarizes the marked cells that survived the build and the player's edits, for the studio and the command line.
import { type WorldReport, computeSurvivalRate } from '#core/receiver/report';
import type { MarkDamage } from './edited-field';

export interface MarkedCellCounts extends MarkDamage {
  /** Summed over the report's marks. A cell that two marks stamped counts twice in `stamped`, and once in `held`. */
  readonly stamped: number;
  readonly held: number;
}

export function countMarkedCells({ marks }: WorldReport, damage: MarkDamage): MarkedCellCounts {
  const sumCounts = (key: 'stamped' | 'held'): number => marks.reduce((sum, mark) => sum + mark[key], 0);
  return { stamped: sumCounts('stamped'), held: sumCounts('held'), ...damage };
}

/** Prints 0% only for 0, and 100% only for 1. */
function formatPercent(fraction: number): string {
  return fraction > 0 && fraction < 0.001 ? 'under 0.1%' : `${Math.floor(1000 * fraction) / 10}%`;
}

/** Empty if no mark stamped a cell. */
export function describeSurvival(
  report: WorldReport,
  damage: MarkDamage,
): [label: string, fraction: string, cells: string][] {
  const survivingFraction = computeSurvivalRate(report.marks);
  if (survivingFraction === null) return [];
  const { stamped, held, dug, filled } = countMarkedCells(report, damage);
  const formatRatio = (count: number, totalCount: number): string =>
    `${count.toLocaleString('en')} of ${totalCount.toLocaleString('en')}`;
  return [
    ['Survived the build', formatPercent(survivingFraction), formatRatio(held, stamped)],
    ['Dug away since', formatPercent(dug / held), formatRatio(dug, held)],
    ['Filled in since', formatPercent(filled / held), formatRatio(filled, held)],
  ];
}
