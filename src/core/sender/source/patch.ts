// Applies an edit of a message to its source text, and preserves all other text, comments included.
import type { Node } from 'jsonc-parser';
import { alignMarks, alignPositions, alignStages } from '#core/message/align';
import type { Alignment } from '#core/message/edit-distance';
import type { Mark, Message, Position, Stage } from '#core/message/model';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { type ContainerChild, getChildIndent, getLineIndent, rebuildContainer } from './container';
import { VOCABULARY_KEY } from './keys';
import {
  isMarkDefault,
  printSourceValue,
  type SourceObject,
  type SourceValue,
  toSourceObject,
} from './print';
import { parseSource } from './parse';
import { findArrayField, MaterialNameResolver } from './material-names';

/** The objects of the two messages that a source value represents. Lists are aligned on these. */
type ModelPair = readonly [before: unknown, after: unknown];

export interface PatchOptions {
  /** Renames the materials in the text. */
  readonly newNames?: readonly string[];
  /** The message that `edited` was derived from. Objects that the two share distinguish equal marks. */
  readonly original?: Message | null;
}

/** Null if the text does not encode. */
export function patchSource(
  text: string,
  names: readonly string[],
  edited: Message,
  { newNames = names, original }: PatchOptions = {},
): string | null {
  const { message, tree, vocabulary } = parseSource(text, names);
  if (!message.ok || !tree) return null;
  // Text that has a vocabulary keeps its own names.
  const ownNames = vocabulary && getMaterialNames(vocabulary);
  const oldResolver = new MaterialNameResolver(ownNames ?? names);
  const newResolver = new MaterialNameResolver(ownNames ?? newNames);
  const patched = new SourcePatcher(text, oldResolver, newResolver).patchValue(
    tree,
    '',
    toSourceObject(message.value, oldResolver),
    toSourceObject(edited, newResolver),
    [original ?? message.value, edited],
  );
  return replaceNode(text, tree, patched);
}

/** A world stores its vocabulary itself, so a second copy in its source text would become outdated. */
export function removeVocabulary(text: string, tree: Node): string {
  const children = (tree.children ?? []).flatMap((property, from) =>
    property.children?.[0].value === VOCABULARY_KEY ? [] : { from, text: sliceNode(text, property) },
  );
  return replaceNode(text, tree, rebuildContainer(text, tree, children));
}

function sliceNode(text: string, { offset, length }: Node): string {
  return text.slice(offset, offset + length);
}

function replaceNode(text: string, { offset, length }: Node, replacement: string): string {
  return text.slice(0, offset) + replacement + text.slice(offset + length);
}

/** Any array but these three is the [x, y] of a bend. */
function alignItems(key: string, [before, after]: ModelPair): Alignment {
  if (key === 'stages') return alignStages(before as Stage[], after as Stage[]);
  if (key === 'marks') return alignMarks(before as Mark[], after as Mark[]);
  return key === 'bends' ? alignPositions(before as Position[], after as Position[]) : [0, 1];
}

/** In a list that kept its length, a new item reuses the text of a removed one, so that no comment is lost. */
function matchReplacements(alignment: Alignment, oldLength: number): Alignment {
  if (alignment.length !== oldLength) return alignment;
  const removedIndices = alignment.keys().filter((from) => !alignment.includes(from));
  return alignment.map((from) => from ?? removedIndices.next().value ?? null);
}

function selectChildModels([before, after]: ModelPair, oldKey: string | number, newKey = oldKey): ModelPair {
  const getChild = (model: unknown, key: string | number): unknown =>
    (model as Record<string, unknown> | undefined)?.[key === 'bends' ? 'positions' : key];
  return [getChild(before, oldKey), getChild(after, newKey)];
}

/** Ignores the keys of objects, which differ after materials are renamed. */
function hasEqualValues(a: SourceValue, b: SourceValue): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  const first = [...a.values()];
  const second = [...b.values()];
  return first.length === second.length && first.every((item, index) => hasEqualValues(item, second[index]));
}

class SourcePatcher {
  constructor(
    private readonly text: string,
    private readonly oldResolver: MaterialNameResolver,
    private readonly newResolver: MaterialNameResolver,
  ) {}

  /** The new text of `node`, which is the value of `key`. */
  patchValue(node: Node, key: string, before: SourceValue, after: SourceValue, models: ModelPair): string {
    if (before instanceof Map && after instanceof Map)
      return this.patchObject(node, key, before, after, models);
    if (Array.isArray(before) && Array.isArray(after))
      return this.patchArray(node, key, before, after, models);
    return before === after
      ? sliceNode(this.text, node)
      : printSourceValue(after, getLineIndent(this.text, node.offset));
  }

  private patchArray(
    node: Node,
    key: string,
    before: SourceValue[],
    after: SourceValue[],
    models: ModelPair,
  ): string {
    const itemNodes = node.children ?? [];
    const children = matchReplacements(alignItems(key, models), before.length).map(
      (from, to): ContainerChild => {
        const text =
          from === null
            ? printSourceValue(after[to], getChildIndent(this.text, node))
            : this.patchValue(
                itemNodes[from],
                '',
                before[from],
                after[to],
                selectChildModels(models, from, to),
              );
        return { from, text };
      },
    );
    return rebuildContainer(this.text, node, children);
  }

  private patchObject(
    node: Node,
    objectKey: string,
    before: SourceObject,
    after: SourceObject,
    models: ModelPair,
  ): string {
    const { text, oldResolver, newResolver } = this;
    // The elements of an array field are matched by index, because their keys depend on the material names.
    const arrayField = findArrayField(objectKey);
    const oldKeys = arrayField ? oldResolver.listElementKeys(arrayField) : [];
    const newKeys = arrayField ? newResolver.listElementKeys(arrayField) : [];
    const remainingEntries = new Map(after);
    const children: ContainerChild[] = [];

    for (const [from, property] of (node.children ?? []).entries()) {
      const [keyNode, valueNode] = property.children ?? [];
      const textKey = String(keyNode.value);
      if (!arrayField && textKey === VOCABULARY_KEY) {
        children.push({ from, text: sliceNode(text, property) });
        continue;
      }
      const index = arrayField ? oldResolver.resolveElement(arrayField, textKey) : -1;
      const oldKey = arrayField ? oldKeys[index] : textKey;
      const newKey = arrayField ? newKeys[index] : textKey;
      const oldValue = before.get(oldKey);
      const newValue = after.get(newKey);
      remainingEntries.delete(newKey);
      if (oldValue === undefined || newValue === undefined) continue;

      const isKeyValid =
        !arrayField || (oldKey === newKey && newResolver.resolveElement(arrayField, textKey) === index);
      const keyText = isKeyValid ? sliceNode(text, keyNode) : JSON.stringify(newKey);
      const valueText =
        textKey === 'material' && this.isNameReassigned(String(valueNode.value))
          ? printSourceValue(newValue, '')
          : this.patchValue(valueNode, newKey, oldValue, newValue, selectChildModels(models, newKey));
      const separator = text.slice(keyNode.offset + keyNode.length, valueNode.offset);
      children.push({ from, text: keyText + separator + valueText });
    }

    for (const [key, value] of remainingEntries) {
      const oldValue = before.get(arrayField ? oldKeys[newKeys.indexOf(key)] : key);
      if (oldValue === undefined ? isMarkDefault(key, value) : hasEqualValues(oldValue, value)) continue;
      const valueText = printSourceValue(value, getChildIndent(text, node));
      children.push({ from: null, text: `${JSON.stringify(key)}: ${valueText}` });
    }
    return rebuildContainer(text, node, children);
  }

  private isNameReassigned(name: string): boolean {
    return this.newResolver.resolveMaterial(name) !== this.oldResolver.resolveMaterial(name);
  }
}
