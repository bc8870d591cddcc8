// Prints a message as source text. docs/source.md describes the format.
import {
  getFieldValue,
  HEADER_VALUE_FIELDS,
  MARK_VALUE_FIELDS,
  STAGE_VALUE_FIELDS,
  type ValueField,
} from '#core/message/field-table';
import type { Mark, Message, Stage } from '#core/message/model';
import { toUserValue, UNITS } from '#core/message/units';
import { formatVersionByte } from '#core/message/value-format';
import {
  DEFAULT_VOCABULARY,
  type Material,
  getMaterialNames,
  type Vocabulary,
} from '#core/vocabulary/vocabulary';
import { getSourceKey, MARK_SOURCE_KEYS, VOCABULARY_KEY } from './keys';
import { MaterialNameResolver } from './material-names';

export type SourceValue = string | number | SourceValue[] | SourceObject;
/** A Map, because an object would put keys such as "3" first. */
export type SourceObject = Map<string, SourceValue>;

const MAX_INLINE_WIDTH = 60;
/** A mark's optional keys are omitted while they have these values. */
const MARK_DEFAULTS = new Map(
  MARK_VALUE_FIELDS.filter(({ isRequired }) => !isRequired).map((field) => [
    getSourceKey(field),
    convertScalar(field, 0, []),
  ]),
);

export function printSource(message: Message, names: readonly string[]): string {
  return `${printSourceValue(toSourceObject(message, new MaterialNameResolver(names)), '')}\n`;
}

/** Includes the vocabulary, unless that is the default. */
export function printStandaloneSource(message: Message, vocabulary: Vocabulary): string {
  const source = printSource(message, getMaterialNames(vocabulary));
  const materials = vocabulary.map(printMaterial);
  if (materials.every((line, index) => line === printMaterial(DEFAULT_VOCABULARY[index]))) return source;
  return `{\n  "${VOCABULARY_KEY}": [\n    ${materials.join(',\n    ')}\n  ],${source.slice(1)}`;
}

function printMaterial({ name, colour, opacity, liquid, block, ...extra }: Material): string {
  const entries = Object.entries({ name, colour, opacity, liquid, block, ...extra });
  return `{ ${entries.map((entry) => entry.map((item) => JSON.stringify(item)).join(': ')).join(', ')} }`;
}

function convertScalar(
  { choices, unit }: ValueField,
  raw: number,
  names: readonly string[],
): string | number {
  if (choices !== 'material') return choices ? choices[raw] : toUserValue(unit, raw);
  const name = names.at(raw);
  return name === undefined || name === String(raw) ? raw : name;
}

/** Omits the fields that have no value in `model`. */
function convertFields(
  model: object,
  fields: readonly ValueField[],
  resolver: MaterialNameResolver,
): SourceObject {
  const object: SourceObject = new Map();
  for (const field of fields) {
    const value = getFieldValue(model, field);
    const convert = (raw: number): SourceValue => convertScalar(field, raw, resolver.canonicalNames);
    if (typeof value === 'number') object.set(getSourceKey(field), convert(value));
    else if (value) {
      const keys = resolver.listElementKeys(field);
      object.set(getSourceKey(field), new Map(keys.map((key, index) => [key, convert(value[index])])));
    }
  }
  return object;
}

export function toSourceObject(message: Message, resolver: MaterialNameResolver): SourceObject {
  return new Map([
    ['version', formatVersionByte(message.version)],
    ...convertFields(message, HEADER_VALUE_FIELDS, resolver),
    ['stages', message.stages.map((stage) => convertStage(stage, resolver))],
  ]);
}

function convertStage(stage: Stage, resolver: MaterialNameResolver): SourceObject {
  const marks = stage.marks.map((mark) => convertMark(mark, resolver));
  return convertFields(stage, STAGE_VALUE_FIELDS, resolver).set('marks', marks);
}

function convertMark(mark: Mark, resolver: MaterialNameResolver): SourceObject {
  const values = convertFields(mark, MARK_VALUE_FIELDS, resolver).set('kind', mark.kind);
  const positions = mark.positions.map(({ x, y }) => [
    toUserValue(UNITS.position, x),
    toUserValue(UNITS.position, y),
  ]);
  if (mark.kind === 'path') values.set('bends', positions);
  else values.set('x', positions[0][0]).set('y', positions[0][1]);

  const sorted: SourceObject = new Map();
  for (const key of MARK_SOURCE_KEYS[mark.kind]) {
    const value = values.get(key);
    if (value !== undefined) sorted.set(key, value);
  }
  return sorted;
}

export function isMarkDefault(key: string, value: SourceValue): boolean {
  return MARK_DEFAULTS.get(key) === value;
}

/** `indent` is that of the line on which the value starts. */
export function printSourceValue(value: SourceValue, indent: string): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  const innerIndent = `${indent}  `;
  const joinLines = (items: string[]): string =>
    `\n${innerIndent}${items.join(`,\n${innerIndent}`)}\n${indent}`;
  if (Array.isArray(value)) {
    const items = value.map((item) => printSourceValue(item, innerIndent));
    const isInline = items.length <= 2 && !value.some((item) => item instanceof Map);
    return `[${isInline ? items.join(', ') : joinLines(items)}]`;
  }
  const isMark = value.has('kind');
  const items = [...value]
    .filter(([key, item]) => !(isMark && isMarkDefault(key, item)))
    .map(([key, item]) => `${JSON.stringify(key)}: ${printSourceValue(item, innerIndent)}`);
  const line = `{ ${items.join(', ')} }`;
  return line.length + indent.length <= MAX_INLINE_WIDTH && !line.includes('\n')
    ? line
    : `{${joinLines(items)}}`;
}
