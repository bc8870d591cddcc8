// The built-in worlds: the reference worlds and the examples.
import { REFERENCE_WORLDS } from '#core/message/reference-worlds';
import { toBase64url } from '#core/message/text';
import { encodeMessage } from '#core/sender/encode';
import { parseSource } from '#core/sender/source/parse';
import { DEFAULT_VOCABULARY, getMaterialNames } from '#core/vocabulary/vocabulary';

export interface BuiltInWorld {
  readonly name: string;
  readonly why: string;
  readonly message: string;
  readonly source?: string;
}

const sources = import.meta.glob<string>('../../../../examples/*.jsonc', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const examples = Object.entries(sources).map(([path, source]): BuiltInWorld => {
  const { message } = parseSource(source, getMaterialNames(DEFAULT_VOCABULARY));
  if (!message.ok) throw new Error(`${path}: ${message.error.message}`);
  const name = path.replace(/^.*\/|\.jsonc$/g, '');
  const description = source.slice('// '.length, source.indexOf('\n'));
  return { name, why: description, message: toBase64url(encodeMessage(message.value)), source };
});

export const BUILT_IN_WORLDS: Record<string, readonly BuiltInWorld[]> = {
  'Reference worlds': REFERENCE_WORLDS,
  Examples: examples,
};
