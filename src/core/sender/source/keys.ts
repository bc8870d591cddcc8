// The keys of source text's objects, in the order in which they are printed.
import {
  HEADER_VALUE_FIELDS,
  isFieldInMarkKind,
  MARK_VALUE_FIELDS,
  POSITION_FIELDS,
  STAGE_VALUE_FIELDS,
  type ValueField,
} from '#core/message/field-table';
import type { MarkKind } from '#core/message/model';

export const VOCABULARY_KEY = 'vocabulary';

/** A mark's keys are printed in ascending rank. Other keys have rank 0 and keep the order of the field table. */
const MARK_KEY_RANKS: Partial<Record<string, number>> = {
  kind: -2,
  material: -1,
  x: 1,
  y: 1,
  spareBits: 2,
  bends: 3,
};

export function getSourceKey({ key, sourceKey }: ValueField): string {
  return sourceKey ?? key;
}

function sortMarkKeys(keys: readonly string[]): string[] {
  return keys.toSorted((a, b) => (MARK_KEY_RANKS[a] ?? 0) - (MARK_KEY_RANKS[b] ?? 0));
}

/** The keys that hold a mark's positions. */
export const POSITION_SOURCE_KEYS: Record<MarkKind, readonly string[]> = {
  dot: POSITION_FIELDS.map(getSourceKey),
  path: ['bends'],
};

function listMarkKeys(kind: MarkKind): string[] {
  const fields = MARK_VALUE_FIELDS.filter((field) => isFieldInMarkKind(field, kind));
  return sortMarkKeys(['kind', ...fields.map(getSourceKey), ...POSITION_SOURCE_KEYS[kind]]);
}

export const ROOT_SOURCE_KEYS = [
  'version',
  ...HEADER_VALUE_FIELDS.map(getSourceKey),
  'stages',
  VOCABULARY_KEY,
];
export const STAGE_SOURCE_KEYS = [...STAGE_VALUE_FIELDS.map(getSourceKey), 'marks'];
export const MARK_SOURCE_KEYS: Record<MarkKind, readonly string[]> = {
  dot: listMarkKeys('dot'),
  path: listMarkKeys('path'),
};
export const ALL_MARK_SOURCE_KEYS = sortMarkKeys([...new Set(Object.values(MARK_SOURCE_KEYS).flat())]);
