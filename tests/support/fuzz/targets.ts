// The fuzz targets: each parser, its inputs, and the invariants of the values that it accepts.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { planBatch } from '#batch/plan/plan';
import { parseRecipe, serializeRecipe } from '#batch/plan/recipe';
import { readGlowLink, toGlowLink } from '#core/glow/link';
import { parseJsonAs } from '#core/input/json';
import { decodeMessage } from '#core/message/decode';
import { listBitFields } from '#core/message/bit-fields';
import { listNotices } from '#core/message/notices';
import { scanMessage } from '#core/message/outline';
import { parsePastedText } from '#core/message/paste/parse';
import { toWorldLink } from '#core/message/text';
import { parseReplayLog, serializeReplayLog } from '#core/play/log';
import { encodeMessage } from '#core/sender/encode';
import { patchSource } from '#core/sender/source/patch';
import { printSource } from '#core/sender/source/print';
import { parseSource } from '#core/sender/source/parse';
import { vocabularySchema } from '#core/vocabulary/schema';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { openFile, openText } from '#core/world/open-input';
import { worldContentSchema } from '#core/world/schema';
import { parseWorldText, serializeWorld } from '#core/world/stored-world';
import { listZipMembers } from '#main/library/archive';
import { parseImportedFile } from '#main/library/importer';
import { getVectorBytes, decodeOrThrow, unwrapResult } from '../messages';
import { mutateBytes, repairPngChecksums, mutateJson, mutateText } from './mutate';
import * as samples from './samples';

const { NAMES } = samples;
const PARSE_OPTIONS = { names: NAMES, allowsDrafts: true };
const VALLEY = decodeOrThrow(getVectorBytes('valley'));
const assertSameBytes = (a, b) => assert.equal(Buffer.compare(a, b), 0);
const assertSourceEncodes = (text, message, names = NAMES) =>
  assertSameBytes(encodeMessage(unwrapResult(parseSource(text, names).message)), encodeMessage(message));

function assertLinkRoundTrip(bytes) {
  if (decodeMessage(bytes).ok) assertSameBytes(unwrapResult(parsePastedText(toWorldLink(bytes))), bytes);
}

const readFile = (bytes) => openFile(bytes, PARSE_OPTIONS);
const anyText = fc.oneof(samples.pastes, samples.links, samples.sources, samples.worlds);
const createFileArbitrary = (text) =>
  fc.constantFrom('utf8', 'utf8', 'utf16le').map((encoding) => Buffer.from(text, encoding));

export const TARGETS = {
  messages: {
    inputs: mutateBytes(samples.messages),
    read(bytes) {
      // The studio shows the fields and notices of refused bytes too.
      const outline = scanMessage(bytes);
      for (const part of outline.sections) listBitFields(outline, part, NAMES);
      listNotices(outline);
      return decodeMessage(bytes);
    },
    check(message, bytes) {
      assertSameBytes(encodeMessage(message), bytes);
      assertSourceEncodes(printSource(message, NAMES), message);
    },
  },
  pastes: { inputs: mutateText(samples.pastes), read: parsePastedText, check: assertLinkRoundTrip },
  glows: {
    inputs: mutateText(samples.glowLinks),
    read: readGlowLink,
    check: (scene) => assert.deepEqual(unwrapResult(readGlowLink(toGlowLink(scene))), scene),
  },
  links: {
    inputs: mutateText(samples.links),
    read: (text) => openText(text, PARSE_OPTIONS),
    check: ({ bytes }) => assertLinkRoundTrip(bytes),
  },
  source: {
    inputs: mutateJson(samples.sources),
    read: (text) => parseSource(text, NAMES, []).message,
    check(message, text) {
      assertSameBytes(
        encodeMessage(unwrapResult(decodeMessage(encodeMessage(message)))),
        encodeMessage(message),
      );
      assert.equal(patchSource(text, NAMES, message), text);
      assertSourceEncodes(patchSource(text, NAMES, VALLEY), VALLEY);
    },
  },
  worlds: {
    inputs: mutateJson(samples.worlds),
    read: parseWorldText,
    check: (world) =>
      assert.equal(
        serializeWorld(unwrapResult(parseWorldText(serializeWorld(world)))),
        serializeWorld(world),
      ),
  },
  vocabularies: {
    inputs: mutateJson(samples.vocabularies),
    read: (text) => parseJsonAs(text, vocabularySchema, 'bad-vocabulary'),
    check: (vocabulary) =>
      assertSourceEncodes(
        printSource(VALLEY, getMaterialNames(vocabulary)),
        VALLEY,
        getMaterialNames(vocabulary),
      ),
  },
  recipes: {
    inputs: mutateJson(samples.recipes),
    read(text) {
      // The plan is what checks the values.
      const recipe = parseRecipe(text);
      const plan = recipe.ok ? planBatch(recipe.value) : recipe;
      return plan.ok ? recipe : plan;
    },
    check: (recipe) =>
      assert.equal(
        serializeRecipe(unwrapResult(parseRecipe(serializeRecipe(recipe)))),
        serializeRecipe(recipe),
      ),
  },
  logs: {
    inputs: mutateJson(samples.logs),
    read: parseReplayLog,
    check: (log) =>
      assert.equal(
        serializeReplayLog(unwrapResult(parseReplayLog(serializeReplayLog(log)))),
        serializeReplayLog(log),
      ),
  },
  exports: {
    inputs: mutateBytes(samples.exportedFiles).chain((bytes) =>
      fc.constantFrom(bytes, repairPngChecksums(bytes)),
    ),
    read: readFile,
    check: ({ world }) => world && unwrapResult(parseWorldText(serializeWorld(world))),
  },
  zips: {
    inputs: mutateBytes(samples.zips),
    // An error's offset may refer to a decompressed member.
    maxErrorOffset: Infinity,
    async read(zip) {
      const results = [];
      const members = await listZipMembers(zip);
      if (!members.ok) return members;
      for (const { name, readBytes } of members.value) {
        const bytes = await readBytes();
        results.push(bytes.ok ? await parseImportedFile({ name, bytes: bytes.value }) : bytes);
      }
      return results.find(({ ok }) => !ok) ?? { ok: true, value: results.map(unwrapResult) };
    },
    check: (worlds) => worlds.forEach((world) => worldContentSchema.parse(world)),
  },
  files: {
    inputs: mutateBytes(fc.oneof(samples.messages, anyText.chain(createFileArbitrary))),
    read: readFile,
    check: ({ bytes }) => assertLinkRoundTrip(bytes),
  },
};

/** Throws unless `input` gives a valid value or a well-formed error. Returns the error code, or `accepted`. */
export async function checkTargetInput({ read, check, maxErrorOffset }, input) {
  const result = await read(input);
  assert.deepEqual(Object.keys(Object.prototype), []);
  if (result.ok) return (check(result.value, input), 'accepted');
  const { code, message, offset } = result.error;
  assert.match(code, /^[a-z]+(-[a-z]+)*$/);
  assert.ok(
    message.length > 0 && message.length < 2000,
    `The error message has ${message.length} characters`,
  );
  assert.ok(
    offset === null ||
      (Number.isInteger(offset) && offset >= 0 && offset <= (maxErrorOffset ?? input.length)),
    `The offset is ${offset}`,
  );
  return code;
}
