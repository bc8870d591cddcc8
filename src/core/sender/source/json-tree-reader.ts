// Reads typed values from a JSON syntax tree. It records each error and continues, so that one pass reports them all.
import type { Node } from 'jsonc-parser';
import { truncateText } from '#core/input/text';
import { formatUnitRange, toUserValue, toRaw, type Unit } from '#core/message/units';

export interface TextSpan {
  readonly offset: number;
  readonly length: number;
}

export interface SourceDiagnostic extends TextSpan {
  readonly message: string;
}

/** The location in source text of a field, stage or mark. */
export interface SourceLocation extends TextSpan {
  /** As in `BitField.path`. */
  readonly path: string;
  /** For a number in user units: its raw integer, and the value that this integer represents. */
  readonly quantized?: { readonly raw: number; readonly value: number; readonly rounded: boolean };
}

/** The value nodes of an object, by key. */
export type NodesByKey = Partial<Record<string, Node>>;

const MAX_DIAGNOSTICS = 100;
const MAX_QUOTED_LENGTH = 60;

export function quoteWords(words: readonly string[]): string {
  return words.map((word) => `"${word}"`).join(', ');
}

function quoteInput(text: string): string {
  return JSON.stringify(truncateText(text, MAX_QUOTED_LENGTH));
}

export function describeNode({ type, value }: Node): string {
  if (type === 'string') return `the string ${quoteInput(value as string)}`;
  return type === 'array' || type === 'object' ? `an ${type}` : String(value);
}

/** In each method, `name` is what an error message calls the value, and a missing node is not an error. */
export class JsonTreeReader {
  readonly errors: SourceDiagnostic[] = [];
  /** Valid text that probably does not do what its author intends. */
  readonly warnings: SourceDiagnostic[] = [];

  constructor(private readonly locations?: SourceLocation[]) {}

  addError({ offset, length }: TextSpan, message: string): void {
    if (this.errors.length < MAX_DIAGNOSTICS) this.errors.push({ offset, length, message });
  }

  addWarning({ offset, length }: TextSpan, message: string): void {
    if (this.warnings.length < MAX_DIAGNOSTICS) this.warnings.push({ offset, length, message });
  }

  addLocation({ offset, length }: TextSpan, path: string, quantized?: SourceLocation['quantized']): void {
    this.locations?.push({ offset, length, path, quantized });
  }

  /** `resolveKey` returns an index into `keys`, or −1. */
  readObject(
    node: Node | undefined,
    name: string,
    keys: readonly string[],
    resolveKey = (key: string): number => keys.indexOf(key),
  ): NodesByKey {
    // Without a prototype, because the keys can be the user's material names.
    const values = Object.create(null) as NodesByKey;
    if (!node) return values;
    if (node.type !== 'object') {
      this.addError(node, `${name} must be an object; got ${describeNode(node)}`);
      return values;
    }
    for (const { children: [keyNode, valueNode] = [] } of node.children ?? []) {
      const key = String(keyNode.value);
      let index = resolveKey(key);
      if (index < 0) {
        index = keys.findIndex((knownKey) => knownKey.toLowerCase() === key.trim().toLowerCase());
        if (index >= 0) this.addError(keyNode, `the key ${quoteInput(key)} must be written "${keys[index]}"`);
      }
      if (index < 0)
        this.addError(
          keyNode,
          `unknown key ${quoteInput(key)} in ${name}; expected one of ${quoteWords(keys)}`,
        );
      else if (values[keys[index]]) this.addError(keyNode, `duplicate key "${keys[index]}"`);
      else values[keys[index]] = valueNode;
    }
    return values;
  }

  readArray(node: Node | undefined, name: string, maxLength: number): Node[] {
    if (!node) return [];
    if (node.type !== 'array') {
      this.addError(node, `${name} must be an array; got ${describeNode(node)}`);
      return [];
    }
    const items = node.children ?? [];
    if (items.length > maxLength)
      this.addError(items[maxLength], `${name} must have at most ${maxLength} items; got ${items.length}`);
    return items.slice(0, maxLength);
  }

  /** Reports the missing keys at the opening brace of `objectNode`. */
  requireKeys(objectNode: Node, name: string, values: NodesByKey, requiredKeys: readonly string[]): void {
    const missingKeys = requiredKeys.filter((key) => !values[key]);
    if (missingKeys.length > 0 && objectNode.type === 'object')
      this.addError({ offset: objectNode.offset, length: 1 }, `${name} requires ${quoteWords(missingKeys)}`);
  }

  /** The raw integer, or 0 if the node is missing or invalid. */
  readNumber(node: Node | undefined, name: string, unit: Unit, path: string): number {
    if (!node) return 0;
    const input = node.type === 'number' ? (node.value as number) : NaN;
    const raw = toRaw(unit, input);
    const isInteger = unit.stepsPerUnit === 1;
    if (!(raw >= unit.min && raw <= unit.max) || (isInteger && raw !== input)) {
      const expected = `${isInteger ? 'an integer' : 'a number'} from ${formatUnitRange(unit)}`;
      this.addError(node, `${name} must be ${expected}; got ${describeNode(node)}`);
      return 0;
    }
    if (this.locations) {
      const value = toUserValue(unit, raw);
      this.addLocation(node, path, isInteger ? undefined : { raw, value, rounded: value !== input });
    }
    return raw;
  }

  /** The index into `choices`, or 0 if the node is missing or invalid. */
  readChoice(node: Node | undefined, name: string, choices: readonly string[], path: string): number {
    if (!node) return 0;
    const index = choices.findIndex((choice) => choice.toLowerCase() === String(node.value).toLowerCase());
    if (index < 0)
      this.addError(node, `${name} must be one of ${quoteWords(choices)}; got ${describeNode(node)}`);
    this.addLocation(node, path);
    return Math.max(0, index);
  }
}
