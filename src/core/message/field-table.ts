// Every field of every message version, in bit order. The decoder, the encoder, the field tree, source text and its
// schema, diff and mutation all read these tables. To add a field, add a row here and a property in model.ts. Make
// the property optional if older versions lack the field.
import { pluralize } from '#core/util/strings';
import {
  AFFINITY_PAIRS,
  ANCHOR_NAMES,
  type Mark,
  MARK_KINDS,
  type MarkKind,
  MATERIAL_COUNT,
  type Message,
  type Position,
  type Stage,
  type Version,
  VERSIONS,
} from './model';
import { createUnit, type Unit, UNITS } from './units';
import {
  formatCoordinate,
  formatGrainByte,
  formatMarkMaterial,
  formatSeed,
  formatStrength,
  formatVersionByte,
} from './value-format';

/** Fields of one group share a colour. */
export type FieldGroup =
  | 'version'
  | 'seed'
  | 'count'
  | 'abundance'
  | 'gravity'
  | 'affinity'
  | 'settling'
  | 'shape'
  | 'material'
  | 'depth'
  | 'position';

interface CommonDefinition {
  /** Defaults to the key. */
  readonly label?: string;
  readonly group: FieldGroup;
  readonly unit: Unit;
  /** The versions that have the field. Defaults to all. */
  readonly versions?: readonly Version[];
  /** The mark kinds that have the field. Defaults to all. */
  readonly kinds?: readonly MarkKind[];
  /** Defaults to the raw number. `names` are the materials'. */
  readonly format?: (raw: number, names: readonly string[]) => string;
}

/** Determines the layout of what follows: a selector is a version or a mark kind, and a count is a list's length. */
interface StructuralField extends CommonDefinition {
  readonly key: string;
  readonly role: 'selector' | 'count';
}

/** A property of the model that holds an integer, or an array of them if it has `elements`. */
export interface ValueField<Key extends string = string> extends CommonDefinition {
  readonly key: Key;
  readonly role?: undefined;
  /** For each element of an array, the materials that it applies to. */
  readonly elements?: readonly (readonly number[])[];
  /** For tooltips and the source editor. */
  readonly help: string;
  /** The key in source text. Defaults to `key`. */
  readonly sourceKey?: string;
  /** Whether source text must give it. Otherwise its raw value defaults to 0. */
  readonly isRequired?: boolean;
  /** Source text gives a material or one of these words, instead of a number. */
  readonly choices?: 'material' | readonly string[];
  /** What the source editor's completion inserts, in user units. Defaults to 0. */
  readonly suggestedValue?: number;
  /** Without it, a search never changes the field. */
  readonly mutation?: {
    /** The largest step at each strength. */
    readonly maxStep: readonly [subtle: number, moderate: number, bold: number];
    /** The raw units in one step. Defaults to 1. */
    readonly stepSize?: number;
    /** Its relative frequency among the scalar fields of its section. Defaults to 1. */
    readonly weight?: number;
  };
}

export type FieldDefinition<Key extends string = string> = StructuralField | ValueField<Key>;

const EACH_MATERIAL = Array.from({ length: MATERIAL_COUNT }, (_, material) => [material]);

function listVersionsSince(first: Version): Version[] {
  return VERSIONS.slice(VERSIONS.indexOf(first));
}

function defineCount(noun: string, bitCount: number): StructuralField {
  return {
    key: `${noun}Count`,
    label: `${noun} count`,
    role: 'count',
    group: 'count',
    unit: createUnit(bitCount),
    format: (raw) => pluralize(raw, noun),
  };
}

function formatEighths(raw: number): string {
  return `${raw}/8 of the height`;
}

export const HEADER_FIELDS: readonly FieldDefinition<keyof Message>[] = [
  { key: 'version', role: 'selector', group: 'version', unit: createUnit(8), format: formatVersionByte },
  {
    key: 'seed',
    group: 'seed',
    unit: UNITS.seed,
    format: formatSeed,
    isRequired: true,
    suggestedValue: 1,
    help: 'Picks one world of the kind that the rest describes.',
  },
  defineCount('stage', 8),
];

export const STAGE_FIELDS: readonly FieldDefinition<keyof Stage>[] = [
  {
    key: 'abundance',
    group: 'abundance',
    unit: UNITS.strength,
    elements: EACH_MATERIAL,
    format: (raw) => formatStrength(raw, 'more', 'less'),
    // The smallest steps, because composition is discontinuous in abundance.
    mutation: { maxStep: [1, 3, 8] },
    help: 'How common each material is. One step, 1/64, can turn a landscape into a solid block.',
  },
  {
    key: 'gravity',
    group: 'gravity',
    unit: UNITS.strength,
    elements: EACH_MATERIAL,
    format: (raw) => formatStrength(raw, 'rises', 'sinks'),
    mutation: { maxStep: [3, 8, 20] },
    help: 'Positive rises and negative sinks. Materials form layers in the order of their gravity.',
  },
  {
    key: 'affinity',
    group: 'affinity',
    unit: UNITS.strength,
    elements: AFFINITY_PAIRS,
    format: (raw) => formatStrength(raw, 'attract', 'repel'),
    mutation: { maxStep: [5, 14, 32] },
    help: 'Positive likes to touch, and negative keeps apart. Only these six pairs have one.',
  },
  {
    key: 'grain',
    group: 'settling',
    unit: UNITS.grain,
    format: formatGrainByte,
    isRequired: true,
    suggestedValue: 2,
    mutation: { maxStep: [7, 18, 40], stepSize: 2, weight: 2 },
    help: 'Higher is colder and coarser. Up to 1.1 the field stays a well-mixed haze; above, it freezes into land.',
  },
  {
    key: 'budget',
    group: 'settling',
    unit: UNITS.budget,
    versions: listVersionsSince(0xc7),
    format: (raw) => `${raw / 8} × size sweeps, at least 64`,
    isRequired: true,
    suggestedValue: 12,
    mutation: { maxStep: [2, 4, 8] },
    help: 'How long the stage settles: budget × size ÷ 8 sweeps, and at least 64. Longer gives smoother land.',
  },
  defineCount('mark', 8),
];

/** A mark without a bend count has one position. */
export const MARK_FIELDS: readonly FieldDefinition<keyof Mark>[] = [
  {
    key: 'kind',
    role: 'selector',
    group: 'shape',
    unit: createUnit(2),
    format: (raw) => MARK_KINDS.at(raw) ?? 'unknown',
  },
  {
    key: 'radius',
    group: 'shape',
    unit: UNITS.radius,
    format: (raw) => `${((100 * raw) / 1024).toFixed(1)}% of the width`,
    isRequired: true,
    suggestedValue: 0.03,
    mutation: { maxStep: [4, 10, 22] },
    help: 'As a share of the width. At 0 the mark is one cell wide.',
  },
  {
    key: 'spare',
    label: 'spare bits',
    group: 'material',
    unit: createUnit(5),
    kinds: ['dot'],
    format: (raw) => (raw === 0 ? 'unused' : 'ignored'),
    sourceKey: 'spareBits',
    help: 'A dot’s five unused bits. They change nothing.',
  },
  {
    key: 'material',
    group: 'material',
    unit: createUnit(3),
    format: formatMarkMaterial,
    isRequired: true,
    choices: 'material',
    help: 'What the mark is made of, by name or by number. Material 0 is empty space, so it digs.',
  },
  { ...defineCount('bend', 5), group: 'material', kinds: ['path'] },
  {
    key: 'anchor',
    group: 'depth',
    unit: createUnit(2),
    versions: listVersionsSince(0xc6),
    format: (raw) => ANCHOR_NAMES[raw],
    choices: ANCHOR_NAMES,
    help: 'In a solid, what the mark’s depth is measured from. A flat world ignores it.',
  },
  {
    key: 'start',
    group: 'depth',
    unit: UNITS.height,
    versions: listVersionsSince(0xc6),
    format: formatEighths,
    help: 'In a solid, how far from the anchor the mark begins, in eighths of the height.',
  },
  {
    key: 'thickness',
    group: 'depth',
    unit: UNITS.height,
    versions: listVersionsSince(0xc6),
    format: formatEighths,
    suggestedValue: 0.125,
    help: 'In a solid, how tall the mark is, in eighths of the height. At 0 it is one cell.',
  },
];

const COORDINATE = {
  group: 'position',
  unit: UNITS.position,
  format: formatCoordinate,
  suggestedValue: 0.5,
} as const;

export const POSITION_FIELDS: readonly ValueField<keyof Position>[] = [
  { key: 'x', ...COORDINATE, help: 'From the left, as a share of the width.' },
  { key: 'y', ...COORDINATE, help: 'From the top of the flat picture, or of the solid’s ground plan.' },
];

/** The value fields of all versions. */
export const HEADER_VALUE_FIELDS = HEADER_FIELDS.filter((field) => field.role === undefined);
export const STAGE_VALUE_FIELDS = STAGE_FIELDS.filter((field) => field.role === undefined);
export const MARK_VALUE_FIELDS = MARK_FIELDS.filter((field) => field.role === undefined);

export function isFieldInVersion({ versions }: FieldDefinition, version: Version): boolean {
  return versions?.includes(version) ?? true;
}

export function isFieldInMarkKind({ kinds }: FieldDefinition, kind: MarkKind): boolean {
  return kinds?.includes(kind) ?? true;
}

/** Null or undefined if the message's version lacks the field. */
export type FieldValue = number | readonly number[] | null | undefined;

/** `model` is the message, stage or mark that the field's table describes. */
export function getFieldValue(model: object, { key }: ValueField): FieldValue {
  return (model as Record<string, FieldValue>)[key];
}
