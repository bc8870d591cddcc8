// Resolves the materials and material pairs in source text, which may use a vocabulary's name, the default name or
// the material's index.
import { STAGE_VALUE_FIELDS, type ValueField } from '#core/message/field-table';
import { DEFAULT_VOCABULARY, getMaterialNames } from '#core/vocabulary/vocabulary';
import { getSourceKey } from './keys';

const DEFAULT_NAMES = getMaterialNames(DEFAULT_VOCABULARY);

function normalizeName(name: string): string {
  return name.trim().toLowerCase();
}

/** The array field that source text writes as an object under `sourceKey`, if there is one. */
export function findArrayField(sourceKey: string): ValueField | undefined {
  return STAGE_VALUE_FIELDS.find((field) => field.elements && getSourceKey(field) === sourceKey);
}

export class MaterialNameResolver {
  /** Each material's name if that resolves back to the material, and otherwise its index. */
  readonly canonicalNames: string[];
  readonly #materialsByName = new Map<string, number>();

  constructor(names: readonly string[]) {
    // Later lists take precedence, so an index always means itself. Within a list, the first duplicate does.
    for (const list of [DEFAULT_NAMES, names, names.map((_, material) => String(material))]) {
      for (let material = list.length - 1; material >= 0; material--)
        this.#materialsByName.set(normalizeName(list[material]), material);
    }
    this.canonicalNames = names.map((name, material) =>
      this.resolveMaterial(name) === material && !name.includes('+') ? name : String(material),
    );
  }

  /** −1 for an unknown name. */
  resolveMaterial(name: string): number {
    return this.#materialsByName.get(normalizeName(name)) ?? -1;
  }

  /** The key of each element of an array field, such as `water` or `water+sand`. */
  listElementKeys({ elements = [] }: ValueField): string[] {
    return elements.map((materials) => materials.map((material) => this.canonicalNames[material]).join('+'));
  }

  /** The index of the element that `key` names, or −1. A pair may be in either order. */
  resolveElement({ elements = [] }: ValueField, key: string): number {
    const names = elements[0].length === 1 ? [key] : key.split('+', 3);
    const materials = names.map((name) => this.resolveMaterial(name));
    return elements.findIndex(
      (element) =>
        element.length === materials.length && element.every((material) => materials.includes(material)),
    );
  }
}
