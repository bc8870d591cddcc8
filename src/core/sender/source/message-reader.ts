// Reads a message from the syntax tree of source text.
import type { Node } from 'jsonc-parser';
import { getFieldValue, isFieldInVersion, POSITION_FIELDS, type ValueField } from '#core/message/field-table';
import { getMessageLayout, type SectionLayout } from '#core/message/layout';
import {
  Anchor,
  createBlankMark,
  createBlankStage,
  DEFAULT_VERSION,
  type Mark,
  MARK_KINDS,
  type MarkKind,
  MATERIAL_COUNT,
  type Message,
  MAX_BEND_COUNT,
  MAX_SECTION_COUNT,
  type Position,
  type Stage,
  type Version,
  VERSIONS,
} from '#core/message/model';
import { formatVersionByte, formatVersionList } from '#core/message/value-format';
import {
  ALL_MARK_SOURCE_KEYS,
  getSourceKey,
  MARK_SOURCE_KEYS,
  POSITION_SOURCE_KEYS,
  ROOT_SOURCE_KEYS,
  STAGE_SOURCE_KEYS,
} from './keys';
import {
  describeNode,
  JsonTreeReader,
  type NodesByKey,
  type SourceLocation,
  quoteWords,
} from './json-tree-reader';
import type { MaterialNameResolver } from './material-names';

const VERSIONS_NEWEST_FIRST = VERSIONS.toReversed();
const [X_FIELD, Y_FIELD] = POSITION_FIELDS;

function listRequiredKeys({ valueFields }: SectionLayout): string[] {
  return valueFields.flatMap(({ definition }) => (definition.isRequired ? getSourceKey(definition) : []));
}

export class MessageReader extends JsonTreeReader {
  #version: Version = DEFAULT_VERSION;

  constructor(
    private readonly resolver: MaterialNameResolver,
    locations?: SourceLocation[],
  ) {
    super(locations);
  }

  /** The result is meaningful only if `errors` is empty afterwards. */
  readMessage(node: Node): Message {
    const values = this.readObject(node, 'a world', ROOT_SOURCE_KEYS);
    if (values.version) {
      const choices = VERSIONS_NEWEST_FIRST.map(formatVersionByte);
      this.#version = VERSIONS_NEWEST_FIRST[this.readChoice(values.version, 'version', choices, 'version')];
    }
    const layout = getMessageLayout(this.#version).header;
    this.requireKeys(node, 'a world', values, [...listRequiredKeys(layout), 'stages']);
    const stages = this.readArray(values.stages, 'stages', MAX_SECTION_COUNT).map((stage, index) =>
      this.readStage(stage, `stages[${index}]`),
    );
    if (values.stages && stages.length === 0)
      this.addError(values.stages, 'a world requires at least one stage');
    return this.readFields(values, layout, '', { version: this.#version, seed: 0, stages });
  }

  private readStage(node: Node, path: string): Stage {
    const values = this.readObject(node, 'a stage', STAGE_SOURCE_KEYS);
    const layout = getMessageLayout(this.#version).stage;
    this.addLocation(node, path);
    this.requireKeys(node, 'a stage', values, listRequiredKeys(layout));
    const stage = this.readFields(values, layout, `${path}.`, createBlankStage([]));
    const marks = this.readArray(values.marks, 'marks', MAX_SECTION_COUNT).map((mark, index) =>
      this.readMark(mark, `${path}.marks[${index}]`),
    );
    return { ...stage, marks };
  }

  private readMark(node: Node, path: string): Mark {
    const values = this.readObject(node, 'a mark', ALL_MARK_SOURCE_KEYS);
    this.addLocation(node, path);
    const declaredKind = MARK_KINDS[this.readChoice(values.kind, 'kind', MARK_KINDS, `${path}.kind`)];
    // If the kind is unknown or missing, it is inferred, so that the other keys are not reported too.
    const isKindKnown = String(values.kind?.value).toLowerCase() === declaredKind;
    const kind = isKindKnown || !values.bends ? declaredKind : 'path';
    const layout = getMessageLayout(this.#version).marks[kind];

    const requiredKeys = [
      'kind',
      ...listRequiredKeys(layout),
      ...(isKindKnown ? POSITION_SOURCE_KEYS[kind] : []),
    ];
    this.requireKeys(node, 'a mark', values, requiredKeys);
    if (isKindKnown) this.checkKindKeys(values, kind);
    const mark = this.readFields(values, layout, `${path}.`, createBlankMark(kind, []));
    this.checkDepth(values, mark);
    return { ...mark, positions: this.readPositions(values, kind, path) };
  }

  /** Assigns the layout's value fields to `model`, which has its blank values, and returns it. */
  private readFields<Model extends object>(
    values: NodesByKey,
    layout: SectionLayout,
    pathPrefix: string,
    model: Model,
  ): Model {
    for (const { definition } of layout.valueFields) {
      const node = values[getSourceKey(definition)];
      const path = pathPrefix + definition.key;
      (model as Record<string, unknown>)[definition.key] = definition.elements
        ? this.readElements(node, definition, path)
        : this.readScalar(node, definition, path);
    }
    for (const field of layout.absentFields) {
      const node = values[getSourceKey(field)];
      if (!node || isFieldInVersion(field, this.#version)) continue;
      // A field whose blank value is 0, such as a mark's depth, may be given as 0 in any version.
      if (getFieldValue(model, field) === 0 && this.readScalar(node, field, pathPrefix + field.key) === 0)
        continue;
      const expected = formatVersionList(field.versions ?? VERSIONS);
      this.addError(
        node,
        `${getSourceKey(field)} requires version ${expected}; got ${formatVersionByte(this.#version)}`,
      );
    }
    return model;
  }

  private readElements(node: Node | undefined, field: ValueField, path: string): number[] {
    const keys = this.resolver.listElementKeys(field);
    const values = this.readObject(node, getSourceKey(field), keys, (key) =>
      this.resolver.resolveElement(field, key),
    );
    return keys.map((key, index) => this.readScalar(values[key], field, `${path}[${index}]`));
  }

  private readScalar(node: Node | undefined, field: ValueField, path: string): number {
    if (field.choices === 'material') return this.readMaterial(node, field, path);
    return field.choices
      ? this.readChoice(node, getSourceKey(field), field.choices, path)
      : this.readNumber(node, getSourceKey(field), field.unit, path);
  }

  private readMaterial(node: Node | undefined, field: ValueField, path: string): number {
    if (!node) return 0;
    const value: unknown = node.value;
    // The field can hold indices beyond the last material. They are valid, and stamp the last material.
    const isHighIndex =
      typeof value === 'number' &&
      Number.isInteger(value) &&
      value >= MATERIAL_COUNT &&
      value <= field.unit.max;
    const material = isHighIndex ? value : this.resolver.resolveMaterial(String(value));
    if (material < 0) {
      const expected = `an integer from 0 to ${MATERIAL_COUNT - 1}, or one of ${quoteWords(this.resolver.canonicalNames)}`;
      this.addError(node, `${getSourceKey(field)} must be ${expected}; got ${describeNode(node)}`);
    }
    this.addLocation(node, path);
    return Math.max(0, material);
  }

  /** Reports the first key that belongs only to another kind of mark. */
  private checkKindKeys(values: NodesByKey, kind: MarkKind): void {
    for (const key of ALL_MARK_SOURCE_KEYS) {
      const node = values[key];
      if (!node || MARK_SOURCE_KEYS[kind].includes(key)) continue;
      const positionKeys = quoteWords(POSITION_SOURCE_KEYS[kind]);
      return this.addError(node, `a ${kind} cannot have "${key}"; it is positioned by ${positionKeys}`);
    }
  }

  private checkDepth({ start, thickness }: NodesByKey, mark: Mark): void {
    const depthNode = [thickness, start].find((node) => node?.value);
    if (depthNode && mark.anchor === Anchor.wholeColumn) {
      this.addWarning(
        depthNode,
        'start and thickness are ignored without an "anchor" other than "whole column"',
      );
    } else if (thickness?.value && mark.thickness === 0) {
      this.addWarning(
        thickness,
        `thickness ${describeNode(thickness)} rounds to 0, which is one cell; the step is 0.125`,
      );
    }
  }

  private readPositions(values: NodesByKey, kind: MarkKind, markPath: string): Position[] {
    const coordinatePairs =
      kind === 'dot'
        ? [[values.x, values.y]]
        : this.readArray(values.bends, 'bends', MAX_BEND_COUNT).map((bend) => this.readBend(bend));
    return coordinatePairs.map(([x, y], index) => ({
      x: this.readScalar(x, X_FIELD, `${markPath}.positions[${index}].x`),
      y: this.readScalar(y, Y_FIELD, `${markPath}.positions[${index}].y`),
    }));
  }

  private readBend(node: Node): Node[] {
    if (node.type === 'array' && node.children?.length === 2) return node.children;
    const hint = (node.children?.length ?? 0) > 2 ? ', with decimal points and not commas' : '';
    this.addError(node, `a bend must be [x, y]${hint}`);
    return [];
  }
}
