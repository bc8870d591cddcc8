// The source format as a JSON Schema, for an editor's completion and hover help. Validation is the parser's job.
import {
  HEADER_VALUE_FIELDS,
  isFieldInVersion,
  MARK_VALUE_FIELDS,
  POSITION_FIELDS,
  STAGE_VALUE_FIELDS,
  type ValueField,
} from '#core/message/field-table';
import { DEFAULT_VERSION, MARK_KINDS, VERSIONS } from '#core/message/model';
import { formatUnitRange } from '#core/message/units';
import { formatVersionByte } from '#core/message/value-format';
import { getSourceKey } from './keys';
import { MaterialNameResolver } from './material-names';

const VALUE_FIELDS = [
  ...HEADER_VALUE_FIELDS,
  ...STAGE_VALUE_FIELDS,
  ...MARK_VALUE_FIELDS,
  ...POSITION_FIELDS,
];

/** Help text by source key. */
export const SOURCE_KEY_HELP: Readonly<Record<string, string>> = {
  ...Object.fromEntries(VALUE_FIELDS.map((field) => [getSourceKey(field), field.help])),
  version: 'The version of the language. 0xC6 has no budget, and 0xC5 has no depth either.',
  stages:
    'Run in order. Each begins by melting nearly everything, so earlier stages leave their marks and little else.',
  marks: 'Cells that are set by hand and never change. A later mark takes over the cells of an earlier one.',
  kind: 'A dot is a disc. A path is a line through its bends.',
  bends: 'Up to 31 places, each [x, y]: in the side view when flat, and on the ground plan when solid.',
  vocabulary: 'Six materials, whose names this text then uses. Opening the text gives them to the world.',
};

type Schemas = Record<string, object>;

function createObjectSchema(description: string, properties: Schemas, snippets: Schemas = {}): object {
  const defaultSnippets = Object.entries(snippets).map(([label, body]) => ({ label, body }));
  return { type: 'object', description, properties, defaultSnippets };
}

function createFieldSchema(field: ValueField, resolver: MaterialNameResolver): object {
  const { choices, help, unit, suggestedValue = 0 } = field;
  const scalarSchema = choices
    ? { description: help, enum: choices === 'material' ? resolver.canonicalNames : choices }
    : { type: 'number', default: suggestedValue, description: `${help} From ${formatUnitRange(unit)}.` };
  if (!field.elements) return scalarSchema;
  return createObjectSchema(
    help,
    Object.fromEntries(resolver.listElementKeys(field).map((key) => [key, scalarSchema])),
  );
}

function createFieldSchemas(fields: readonly ValueField[], resolver: MaterialNameResolver): Schemas {
  return Object.fromEntries(fields.map((field) => [getSourceKey(field), createFieldSchema(field, resolver)]));
}

function createMarkSchema(resolver: MaterialNameResolver): object {
  // Monaco interprets `$`, `\` and `^` in a snippet, so a name with punctuation is replaced by the material's index.
  const name = resolver.canonicalNames[1];
  const material = /^[\p{L}\p{N} _-]+$/u.test(name) ? name : 1;
  const properties = {
    kind: { description: SOURCE_KEY_HELP.kind, enum: MARK_KINDS },
    ...createFieldSchemas([...MARK_VALUE_FIELDS, ...POSITION_FIELDS], resolver),
    bends: { type: 'array', description: SOURCE_KEY_HELP.bends },
  };
  const bends = [
    [0, 0.4],
    [1, 0.5],
  ];
  return createObjectSchema(SOURCE_KEY_HELP.marks, properties, {
    'a dot': { kind: 'dot', material, radius: 0.04, x: 0.5, y: 0.5 },
    'a path': { kind: 'path', material, radius: 0.03, bends },
  });
}

function createStageSchema(resolver: MaterialNameResolver): object {
  const properties = {
    ...createFieldSchemas(STAGE_VALUE_FIELDS, resolver),
    marks: { type: 'array', description: SOURCE_KEY_HELP.marks, items: createMarkSchema(resolver) },
  };
  const requiredValues = STAGE_VALUE_FIELDS.filter(
    (field) => field.isRequired && isFieldInVersion(field, DEFAULT_VERSION),
  ).map((field) => [getSourceKey(field), field.suggestedValue ?? 0] as const);
  return createObjectSchema(SOURCE_KEY_HELP.stages, properties, {
    'a stage': { ...Object.fromEntries(requiredValues), marks: [] },
  });
}

export function createSourceSchema(names: readonly string[]): object {
  const resolver = new MaterialNameResolver(names);
  return {
    type: 'object',
    properties: {
      version: { description: SOURCE_KEY_HELP.version, enum: VERSIONS.toReversed().map(formatVersionByte) },
      ...createFieldSchemas(HEADER_VALUE_FIELDS, resolver),
      stages: { type: 'array', description: SOURCE_KEY_HELP.stages, items: createStageSchema(resolver) },
      vocabulary: { type: 'array', description: SOURCE_KEY_HELP.vocabulary },
    },
  };
}
