// Marks clamp cells, which sets a lower bound on their materials' percentages whatever the stage's values are.
import { type Message, getStampedMaterial } from '#core/message/model';
import type { Build } from '#core/receiver/build';

/** In percentage points. Marks are not narrowed while their total excess is within this. */
const EXCESS_TOLERANCE = 1;

/** The percentage of the cells that marks clamp, for each material. */
export function computeClampedPercentages({ field, report }: Build): number[] {
  const shares = report.counts.map(() => 0);
  for (const { material, held } of report.marks) shares[material] += (100 * held) / field.cells.length;
  return shares;
}

/** The percentage points by which each material's marks alone exceed its target. */
export function computeMarkExcess(built: Build, target: readonly number[]): number[] {
  return computeClampedPercentages(built).map((share, m) => Math.max(0, share - target[m]));
}

/** The materials whose marks make the target unreachable. */
export function findMaterialsOverTarget(built: Build, target: readonly number[]): number[] {
  const excess = computeMarkExcess(built, target);
  if (excess.reduce((sum, points) => sum + points) <= EXCESS_TOLERANCE) return [];
  return excess.flatMap((points, m) => (points > EXCESS_TOLERANCE / excess.length ? [m] : []));
}

/** Reduces the radius of the marks that exceed the target, without removing any. Null if no radius can be reduced. */
export function narrowMarks(message: Message, built: Build, target: readonly number[]): Message | null {
  const clampedPercentages = computeClampedPercentages(built);
  const materialsOverTarget = findMaterialsOverTarget(built, target);
  let hasChanged = false;
  const stages = message.stages.map((stage) => ({
    ...stage,
    marks: stage.marks.map((mark) => {
      const material = getStampedMaterial(mark.material);
      if (!materialsOverTarget.includes(material) || mark.radius === 0) return mark;
      hasChanged = true;
      const ratio = target[material] / clampedPercentages[material];
      return { ...mark, radius: Math.floor(mark.radius * (mark.kind === 'dot' ? Math.sqrt(ratio) : ratio)) };
    }),
  }));
  return hasChanged ? { ...message, stages } : null;
}
