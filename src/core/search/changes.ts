// Describes what a search changed in a message, by lockable group. A search never adds or removes a stage or mark.
import { diffFields, type FieldChange } from '#core/message/diff';
import { STAGE_VALUE_FIELDS, type ValueField } from '#core/message/field-table';
import { listBitFields } from '#core/message/bit-fields';
import { decodeGrain, type Message, STAGE_ARRAY_KEYS, getStampedMaterial } from '#core/message/model';
import { scanMessage, type MessageSection } from '#core/message/outline';
import { getSectionTitle } from '#core/message/summaries';
import { encodeMessage } from '#core/sender/encode';

export const MUTATION_GROUPS = [...STAGE_ARRAY_KEYS, 'settling', 'marks', 'seed'] as const;
export type MutationGroup = (typeof MUTATION_GROUPS)[number];

export interface SearchChange {
  readonly group: MutationGroup;
  /** From 0. Null for the seed, and if the message has only one stage. */
  readonly stage: number | null;
  readonly subject: string;
  /** The affected materials. They are named at display time, from the current vocabulary. */
  readonly materials: readonly number[];
  readonly description: string;
}

/** Each array field is a group of its own, and the scalar fields share one. */
export function getStageFieldGroup({ key }: ValueField): MutationGroup {
  return STAGE_ARRAY_KEYS.find((arrayKey) => arrayKey === key) ?? 'settling';
}

function formatTransition({ field, before, after }: FieldChange): string {
  // Grain needs three decimals to distinguish adjacent byte values.
  const values = [before, after].map((side) =>
    side && field.label === 'grain' ? decodeGrain(side.raw).toFixed(3) : side?.raw,
  );
  return values.join(' → ').replaceAll('-', '−');
}

function describeFieldChange(
  change: FieldChange,
  part: MessageSection,
  message: Message,
): Omit<SearchChange, 'stage'> {
  const { group, label, path, meaning } = change.field;
  if (part.type === 'header') return { group: 'seed', subject: label, materials: [], description: meaning };
  if (part.type === 'mark') {
    const materials = [getStampedMaterial(message.stages[part.stage].marks[part.mark].material)];
    const how = group === 'position' ? 'moved' : `${label} ${formatTransition(change)}`;
    return { group: 'marks', subject: getSectionTitle(part), materials, description: how };
  }
  const how = formatTransition(change);
  const arrayField = STAGE_VALUE_FIELDS.find(({ key }) => path.includes(`.${key}[`));
  if (!arrayField?.elements) return { group: 'settling', subject: label, materials: [], description: how };
  const materials = arrayField.elements[Number(path.at(-2))];
  return { group: getStageFieldGroup(arrayField), subject: arrayField.key, materials, description: how };
}

export function listSearchChanges(from: Message, to: Message): SearchChange[] {
  const before = scanMessage(encodeMessage(from));
  const after = scanMessage(encodeMessage(to));
  return after.sections.flatMap((part) => {
    const isUnchanged = after.bytes
      .subarray(part.offset, part.end)
      .every((byte, index) => byte === before.bytes[part.offset + index]);
    if (isUnchanged) return [];
    // Material names are omitted here: `subjectOf` adds those of the current vocabulary.
    const fieldChanges = [...diffFields(listBitFields(before, part, []), listBitFields(after, part, []))];
    const firstMove = fieldChanges.find(({ field }) => field.group === 'position');
    const stage = part.type === 'header' || to.stages.length === 1 ? null : part.stage;
    return fieldChanges
      .filter((change) => change.field.group !== 'position' || change === firstMove)
      .map((change) => ({ ...describeFieldChange(change, part, to), stage }));
  });
}

export function formatChangeSubject(
  { stage, subject, materials }: SearchChange,
  names: readonly string[],
): string {
  const subjectText = `${subject} ${materials.map((material) => names[material]).join('–')}`.trim();
  return stage === null ? subjectText : `stage ${stage + 1} ${subjectText}`;
}
