// Aligns the stages, marks or bends of two messages. Removing an item and adding another costs 2, so a pair that
// costs less is reported as one edited item.
import { type Alignment, alignLists } from './edit-distance';
import { getFieldValue, MARK_VALUE_FIELDS, STAGE_VALUE_FIELDS, type ValueField } from './field-table';
import { type Mark, MARK_KINDS, type Position, type Stage } from './model';

/** In 4095ths of the width. A longer displacement is no stronger evidence of a different item. */
const MAX_DISPLACEMENT = 1024;
/** In 4095ths of the width, relative to the first bend. */
const MAX_MEAN_DEFORMATION = 256;
const MIN_DISPLACEMENT_COST = 0.6;
const MAX_DISPLACEMENT_COST = 1.9;
const ATTRIBUTE_COST = 0.5;

/** Always under 2, so an item that is only displaced remains the same item. */
function getDisplacementCost(distance: number): number {
  if (distance === 0) return 0;
  const fraction = Math.min(1, distance / MAX_DISPLACEMENT);
  return MIN_DISPLACEMENT_COST + (MAX_DISPLACEMENT_COST - MIN_DISPLACEMENT_COST) * fraction;
}

function getDistance(a: Position, b: Position): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** The fraction of two sorted multisets' elements that only one of them has. */
function getUnsharedFraction(a: Int32Array, b: Int32Array): number {
  let sharedCount = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const left = a[i];
    const right = b[j];
    sharedCount += Number(left === right);
    i += Number(left <= right);
    j += Number(left >= right);
  }
  return a.length + b.length === 0 ? 0 : 1 - (2 * sharedCount) / (a.length + b.length);
}

export function alignPositions(before: readonly Position[], after: readonly Position[]): Alignment {
  return alignLists(before, after, {
    getFeatures: (position) => position,
    getCost: (a, b) => getDisplacementCost(getDistance(a, b)),
    maxMoveCost: MIN_DISPLACEMENT_COST,
  });
}

interface MarkFeatures {
  readonly attributes: number[];
  readonly positions: readonly Position[];
  readonly sortedPositions: Int32Array;
}

const packPosition = ({ x, y }: Position): number => (x << 12) | y;

/** −1 stands for a field that the message's version lacks. */
function listRawValues(model: Mark | Stage, fields: readonly ValueField[]): number[] {
  const values: number[] = [];
  for (const field of fields) {
    const value = getFieldValue(model, field) ?? -1;
    if (typeof value === 'number') values.push(value);
    else values.push(...value);
  }
  return values;
}

function getAttributes(mark: Mark): number[] {
  return [MARK_KINDS.indexOf(mark.kind), ...listRawValues(mark, MARK_VALUE_FIELDS)];
}

/** The mean displacement of corresponding bends, or null if the two marks have different shapes. */
function getMeanDisplacement(a: readonly Position[], b: readonly Position[]): number | null {
  if (a.length !== b.length) return null;
  let displacement = 0;
  let deformation = 0;
  for (let i = 0; i < a.length; i++) {
    displacement += getDistance(a[i], b[i]);
    deformation += Math.abs(a[i].x - a[0].x - b[i].x + b[0].x) + Math.abs(a[i].y - a[0].y - b[i].y + b[0].y);
    if (deformation > MAX_MEAN_DEFORMATION * a.length) return null;
  }
  return displacement / Math.max(1, a.length);
}

/** Bends are either displaced one for one, or partly shared; the cheaper explanation counts. */
function getGeometryCost(a: MarkFeatures, b: MarkFeatures): number {
  const displacement = getMeanDisplacement(a.positions, b.positions);
  if (displacement === 0) return 0;
  return Math.min(
    displacement === null ? Infinity : getDisplacementCost(displacement),
    0.4 + 1.6 * getUnsharedFraction(a.sortedPositions, b.sortedPositions),
  );
}

function getMarkCost(a: MarkFeatures, b: MarkFeatures): number {
  let changeCount = 0;
  for (let i = 0; i < a.attributes.length; i++) if (a.attributes[i] !== b.attributes[i]) changeCount++;
  // Capped, so that a mark that kept its bends remains the same mark whatever else changed.
  return ATTRIBUTE_COST * Math.min(3, changeCount) + getGeometryCost(a, b);
}

export function alignMarks(before: readonly Mark[], after: readonly Mark[]): Alignment {
  return alignLists(before, after, {
    getFeatures: (mark): MarkFeatures => ({
      attributes: getAttributes(mark),
      positions: mark.positions,
      sortedPositions: new Int32Array(mark.positions.map(packPosition)).sort(),
    }),
    getCost: getMarkCost,
    // A displaced mark elsewhere in the list is more likely a new one.
    maxMoveCost: MIN_DISPLACEMENT_COST,
  });
}

interface StageFeatures {
  readonly fields: number[];
  /** Sorted. A collision can only make two stages look more alike; their marks are still compared exactly. */
  readonly markHashes: Int32Array;
}

/** FNV-1a over whole values. */
function hashMark(mark: Mark): number {
  const mix = (hash: number, value: number): number => Math.imul(hash ^ value, 0x01000193);
  return mark.positions.map(packPosition).reduce(mix, getAttributes(mark).reduce(mix, 0x811c9dc5));
}

/** Approaches 2 but never reaches it, so two stages in the same position are always compared field by field. */
function getStageCost(a: StageFeatures, b: StageFeatures): number {
  let editCount = 3 * getUnsharedFraction(a.markHashes, b.markHashes);
  for (let i = 0; i < a.fields.length; i++) {
    const difference = Math.abs(a.fields[i] - b.fields[i]);
    if (difference > 0) editCount += 0.5 + Math.min(0.5, difference / 64);
  }
  return (2 * editCount) / (editCount + 3);
}

export function alignStages(before: readonly Stage[], after: readonly Stage[]): Alignment {
  return alignLists(before, after, {
    getFeatures: (stage): StageFeatures => ({
      fields: listRawValues(stage, STAGE_VALUE_FIELDS),
      markHashes: new Int32Array(stage.marks.map(hashMark)).sort(),
    }),
    getCost: getStageCost,
    // Three edits.
    maxMoveCost: 1,
  });
}
