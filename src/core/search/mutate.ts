// Generates a random variant of a message: a few values, each changed by a small step.
import { roundAndClamp } from '#core/util/round-and-clamp';
import {
  getFieldValue,
  MARK_VALUE_FIELDS,
  STAGE_VALUE_FIELDS,
  type ValueField,
} from '#core/message/field-table';
import type { Mark, Message } from '#core/message/model';
import { clampRaw } from '#core/message/units';
import { withMark } from '#core/sender/edits';
import { listSearchChanges, getStageFieldGroup, type MutationGroup, MUTATION_GROUPS } from './changes';
import type { SeededRandom } from './seeded-random';
import { getLastStage, withLastStage } from './edits';

export const MUTATION_STRENGTHS = ['subtle', 'moderate', 'bold'] as const;
export type MutationStrength = (typeof MUTATION_STRENGTHS)[number];

/** `maxShift` is for a mark's positions, in 4095ths of the width. The field table has the steps of other fields. */
const STRENGTH_PARAMETERS: Record<MutationStrength, { mutationCount: number; maxShift: number }> = {
  subtle: { mutationCount: 2, maxShift: 160 },
  moderate: { mutationCount: 4, maxShift: 450 },
  bold: { mutationCount: 9, maxShift: 1100 },
};

/**
 * Changes one of the mutable `fields` that `model` has, and returns it as a partial model. The order and number of
 * random draws determine which variants a seed gives.
 */
function mutateField(
  model: object,
  fields: readonly ValueField[],
  strength: MutationStrength,
  random: SeededRandom,
): object {
  const candidates = fields.flatMap((field) => {
    const value = getFieldValue(model, field) ?? null;
    return field.mutation && value !== null ? { field, value, ...field.mutation } : [];
  });
  const weighted = candidates
    .toReversed()
    .flatMap((item) => Array.from({ length: item.weight ?? 1 }, () => item));
  const {
    field,
    value,
    maxStep,
    stepSize = 1,
  } = candidates.length === 1 ? candidates[0] : random.pick(weighted);
  const offsetRaw = (raw: number): number =>
    clampRaw(field.unit, raw + stepSize * random.nextStep(maxStep[MUTATION_STRENGTHS.indexOf(strength)]));
  if (typeof value === 'number') return { [field.key]: offsetRaw(value) };
  const index = random.nextInt(value.length);
  return { [field.key]: value.with(index, offsetRaw(value[index])) };
}

function shiftPositions(
  { positions }: Mark,
  strength: MutationStrength,
  random: SeededRandom,
): Partial<Mark> {
  const { maxShift } = STRENGTH_PARAMETERS[strength];
  // A position on an edge stays on it, so that a river still crosses the world.
  const shift = (coordinate: number): number =>
    coordinate % 4095 === 0 ? coordinate : roundAndClamp(coordinate + random.nextStep(maxShift), 1, 4094);
  return { positions: positions.map(({ x, y }) => ({ x: shift(x), y: shift(y) })) };
}

function mutateMark(message: Message, strength: MutationStrength, random: SeededRandom): Message {
  const stageIndex = random.pick(
    message.stages.flatMap(({ marks }, index) => (marks.length > 0 ? [index] : [])),
  );
  const { marks } = message.stages[stageIndex];
  const markIndex = random.nextInt(marks.length);
  const changes =
    random.nextInt(3) === 0
      ? mutateField(marks[markIndex], MARK_VALUE_FIELDS, strength, random)
      : shiftPositions(marks[markIndex], strength, random);
  return withMark(message, stageIndex, markIndex, changes);
}

export function reseedMessage(message: Message, random: SeededRandom): Message {
  return { ...message, seed: random.nextSeed() };
}

function mutateGroup(
  message: Message,
  group: MutationGroup,
  strength: MutationStrength,
  random: SeededRandom,
): Message {
  if (group === 'seed') return reseedMessage(message, random);
  if (group === 'marks') return mutateMark(message, strength, random);
  const fields = STAGE_VALUE_FIELDS.filter((field) => getStageFieldGroup(field) === group);
  return withLastStage(message, mutateField(getLastStage(message), fields, strength, random));
}

/** The groups that the message has and that are not locked. */
export function listUnlockedGroups(message: Message, locked: readonly MutationGroup[]): MutationGroup[] {
  const hasMarks = message.stages.some(({ marks }) => marks.length > 0);
  return MUTATION_GROUPS.filter((group) => !locked.includes(group) && (group !== 'marks' || hasMarks));
}

/** The result differs from `message`, unless every group is locked. */
export function mutateMessage(
  message: Message,
  strength: MutationStrength,
  locked: readonly MutationGroup[],
  random: SeededRandom,
): Message {
  const groups = listUnlockedGroups(message, locked);
  if (groups.length === 0) return message;
  const { mutationCount } = STRENGTH_PARAMETERS[strength];
  let variant = message;
  // Mutations can cancel each other, or be clamped to no change.
  for (let count = 0; count < mutationCount || listSearchChanges(message, variant).length === 0; count++)
    variant = mutateGroup(variant, random.pick(groups), strength, random);
  return variant;
}
