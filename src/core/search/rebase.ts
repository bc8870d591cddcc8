// Applies the result of a search to a value that the user has edited since the search began.
import { alignMarks, alignStages } from '#core/message/align';
import { getFieldValue } from '#core/message/field-table';
import { getMessageLayout } from '#core/message/layout';
import type { Mark, Message, Stage } from '#core/message/model';
import { getLastStage } from './edits';

export interface Rebase<T> {
  /** The value at the start of the search. */
  readonly base: T;
  /** The result to apply. */
  readonly result: T;
  /** Results of the same search that were applied earlier. Their changes are reverted. */
  readonly superseded: readonly T[];
}

function selectPart<T, Part>(
  { base, result, superseded }: Rebase<T>,
  select: (value: T) => Part,
): Rebase<Part> {
  return { base: select(base), result: select(result), superseded: superseded.map(select) };
}

/** A three-way merge of JSON values, leaf by leaf. The result wins where it differs from the base. */
export function rebaseValue<T>(current: T, rebase: Rebase<T>): T {
  const { base, result, superseded } = rebase;
  if (typeof current !== 'object' || current === null)
    return result !== base || superseded.includes(current) ? result : current;
  // Elements cannot be matched by index once the user has added or removed one, such as a path's bend.
  if (Array.isArray(current) && current.length !== (base as unknown[] | undefined)?.length) return current;
  const entries = (Object.keys(current) as (keyof T)[]).map((key) => {
    const part = selectPart(rebase, (value: T | undefined) => value?.[key]);
    return [key, rebaseValue(current[key], part)] as const;
  });
  return (Array.isArray(current) ? entries.map(([, value]) => value) : Object.fromEntries(entries)) as T;
}

/** Marks that an earlier result changed are aligned by the base mark that they came from. */
function rebaseMarks(marks: readonly Mark[], rebase: Rebase<readonly Mark[]>): Mark[] {
  const baseMarks = new Map(
    rebase.superseded.flatMap((earlier) =>
      earlier.map((mark, index) => [JSON.stringify(mark), rebase.base[index]] as const),
    ),
  );
  const reverted = marks.map((mark) => baseMarks.get(JSON.stringify(mark)) ?? mark);
  return alignMarks(rebase.base, reverted).map((baseIndex, index) => {
    if (baseIndex === null) return marks[index];
    const part = selectPart(rebase, (list) => list[baseIndex]);
    return rebaseValue(marks[index], part);
  });
}

function omitMarks(stage: Stage): Stage {
  return { ...stage, marks: [] };
}

/**
 * The results have the base's stages and marks; `current` may have any. A search varies the fields of the last stage,
 * which makes the terrain, so they go to the last stage of `current`. Changes to deleted marks are dropped.
 */
export function rebaseMessage(current: Message, rebase: Rebase<Message>): Message {
  const currentJson = JSON.stringify(current);
  if ([rebase.base, ...rebase.superseded].some((message) => JSON.stringify(message) === currentJson))
    return rebase.result;

  const stages = alignStages(rebase.base.stages, current.stages).map((baseIndex, index): Stage => {
    const stage = current.stages[index];
    if (baseIndex === null) return stage;
    const marks = selectPart(rebase, (message) => message.stages[baseIndex].marks);
    return { ...stage, marks: rebaseMarks(stage.marks, marks) };
  });
  const lastStage = stages[stages.length - 1];
  const fields = rebaseValue(
    omitMarks(lastStage),
    selectPart(rebase, (message) => omitMarks(getLastStage(message))),
  );
  // `current` may have been converted to another version, so only the fields that both versions have are merged.
  const changes = getMessageLayout(current.version).stage.valueFields.map(
    ({ definition }) =>
      [definition.key, getFieldValue(fields, definition) ?? getFieldValue(lastStage, definition)] as const,
  );
  const seeds = selectPart(rebase, (message) => message.seed);
  return {
    ...current,
    seed: rebaseValue(current.seed, seeds),
    stages: stages.with(-1, { ...lastStage, ...Object.fromEntries(changes) }),
  };
}
