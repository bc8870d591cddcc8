// Realistic inputs for the parsers.
import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { DEFAULT_RECIPE, serializeRecipe } from '#batch/plan/recipe';
import { FORMATS } from '#core/export/formats';
import { DEFAULT_EXPORT_OPTIONS } from '#core/export/options';
import { toArrayLiteral, toBase64url, toHex, toWorldLink } from '#core/message/text';
import { createSeededField } from '#core/receiver/field';
import { toGrid } from '#core/receiver/grid';
import { printSource } from '#core/sender/source/print';
import { DEFAULT_VOCABULARY, getMaterialNames } from '#core/vocabulary/vocabulary';
import { createMessageArbitrary, getVectorBytes, decodeOrThrow, getVectorText, vectors } from '../messages';

export const NAMES = getMaterialNames(DEFAULT_VOCABULARY);

function createFileArbitrary(directory, pattern) {
  const names = readdirSync(directory).filter((name) => pattern.test(name));
  return fc.constantFrom(...names.map((name) => readFileSync(`${directory}/${name}`, 'utf8')));
}

const toBase64 = (bytes) => Buffer.from(bytes).toString('base64');
const PASTE_FORMS = [
  toBase64url,
  toHex,
  toArrayLiteral,
  (bytes) => `b'${toBase64(bytes)}'`,
  (bytes) => toBase64(bytes).replace(/.{32}/g, '$&\r\n'),
  (bytes) => `\\x${toHex(bytes).replaceAll(' ', '\\x')}`,
  (bytes) => `${toBase64url(bytes)}\n${toHex(bytes)}\n`,
];
const LINK_FORMS = [
  toWorldLink,
  (bytes) => `<${toWorldLink(bytes)}>, have a look`,
  (bytes) => `https://example.org/a/b?m=${encodeURIComponent(toBase64(bytes))}&n=1#top`,
];

export const messages = fc.oneof(
  fc.constantFrom(...vectors.worlds.map(({ name }) => getVectorBytes(name))),
  createMessageArbitrary(),
);
const createTextArbitrary = (forms) =>
  fc.tuple(messages, fc.constantFrom(...forms)).map(([bytes, write]) => write(bytes));

export const pastes = fc.oneof(
  { weight: 3, arbitrary: createTextArbitrary(PASTE_FORMS) },
  createFileArbitrary('tests/fixtures', /(dump|xxd)\.txt$/),
);
export const links = createTextArbitrary(LINK_FORMS);
export const sources = fc.oneof(
  createFileArbitrary('examples', /\.jsonc$/),
  createTextArbitrary([(bytes) => printSource(decodeOrThrow(bytes), NAMES)]),
);
export const worlds = createFileArbitrary('tests/fixtures', /^world-v\d+\.json$/);
export const logs = createFileArbitrary('tests/fixtures', /^replay-v\d+\.json$/);
export const glowLinks = createFileArbitrary('tests/fixtures', /^glow-link-v\d+\.txt$/);
export const vocabularies = fc.constant(JSON.stringify(DEFAULT_VOCABULARY, null, 2));

const recipeWorlds = ['valley', 'hills'].map((name) => ({
  name,
  message: getVectorText(name),
  vocabulary: DEFAULT_VOCABULARY,
}));
export const recipes = fc.constantFrom(
  serializeRecipe({
    ...DEFAULT_RECIPE,
    worlds: recipeWorlds,
    flat: [64, 128],
    solid: [32],
    formats: ['png', 'vox'],
  }),
  serializeRecipe({ ...DEFAULT_RECIPE, tags: ['coast'], flat: [256], reference: [64], seeds: 3 }),
  JSON.stringify({ format: 'ninety-report', recipe: { worlds: recipeWorlds, solid: [16] } }),
);

/** The readers look only at the labels, so the field need not be built. */
function exportFiles(shape, formats) {
  const [bytes, field] = [getVectorBytes('valley'), createSeededField(toGrid({ shape, size: 8 }), 0)];
  const labels = { name: 'Tal "ö" 谷', vocabulary: DEFAULT_VOCABULARY, fingerprint: '0'.repeat(64) };
  const input = { ...labels, message: decodeOrThrow(bytes), bytes, field, options: DEFAULT_EXPORT_OPTIONS };
  const files = formats.flatMap((format) => [...FORMATS[format].files(input, 'valley')]);
  return files.map(({ chunks }) => Buffer.concat([...chunks]));
}
export const exportedFiles = fc.constantFrom(
  ...exportFiles('flat', ['png', 'tmj']),
  ...exportFiles('solid', ['vox', 'glb', 'schem', 'r16']),
);

export const zips = fc
  .tuple(worlds, sources, fc.constantFrom(0, 6))
  .map(([world, source, level]) =>
    zipSync({ 'a.json': strToU8(world), 'b/c.jsonc': strToU8(source) }, { level, mtime: 1e12 }),
  );
