import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { MAX_UNDO_STEPS } from '#core/document/history';
import {
  classifyFileChange,
  createDocument,
  getContent,
  hasUnsavedChanges,
  reduceDocument,
} from '#core/document/reducer';
import { encodeSourceText } from '#core/document/source-sync';
import { toBase64url } from '#core/message/text';
import { printSource, printStandaloneSource } from '#core/sender/source/print';
import { VOCABULARY_SETS } from '#core/vocabulary/sets';
import { DEFAULT_VOCABULARY, getMaterialNames } from '#core/vocabulary/vocabulary';
import { worldContentSchema } from '#core/world/schema';
import { parseUnsaved, serializeUnsaved } from '#core/world/stored-unsaved';
import { parseWorldText } from '#core/world/stored-world';
import { extractWorldContent, createWorldContent } from '#core/world/world';
import { getVectorBytes, decodeOrThrow } from '../support/messages';

const WORLD = parseWorldText(readFileSync('tests/fixtures/world-v1.json', 'utf8')).value;
const ORIGIN = { file: 'world.json', hash: 'first' };
const NEW_ORIGIN = { ...ORIGIN, hash: 'second' };
const NAMES = getMaterialNames(DEFAULT_VOCABULARY);
const [VALLEY, HILLS] = ['valley', 'hills'].map((name) => toBase64url(getVectorBytes(name)));
const VALLEY_SOURCE = `// A comment\n${printSource(decodeOrThrow(getVectorBytes('valley')), NAMES)}`;
const INVALID_HEX = {
  text: 'zz',
  from: 0,
  tail: 0,
  error: { code: 'bad-hex', offset: 0, message: 'Not hex.' },
};

const UNDO = { type: 'undo' };
const REDO = { type: 'redo' };
const OPEN_WORLD = { type: 'open', content: extractWorldContent(WORLD), origin: ORIGIN, base: WORLD };
const RESIZE = { type: 'setPreviewSizes', previewSizes: { flat: 512, solid: 32 } };
const SET_HILLS = { type: 'setBytes', bytes: getVectorBytes('hills') };
const createChange = (changes, gestureId) => ({ type: 'change', changes, gestureId });
const createFileChange = (changes) => ({
  type: 'fileChanged',
  origin: NEW_ORIGIN,
  world: { ...WORLD, ...changes },
});

function freezeDeeply(value) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freezeDeeply);
  return value;
}

/** Every state is frozen, so a reducer that mutates its input throws. */
const applyActions = (state, ...actions) =>
  actions.reduce((current, action) => reduceDocument(freezeDeeply(current), action), state);

const bareState = createDocument(createWorldContent('valley', VALLEY));
const savedState = applyActions(bareState, OPEN_WORLD);
const sourceState = createDocument({ ...createWorldContent('valley', VALLEY), source: VALLEY_SOURCE });

describe('saved', () => {
  const EDITS = {
    name: createChange({ name: 'other' }),
    notes: createChange({ notes: 'other' }),
    tags: createChange({ tags: ['other'] }),
    message: SET_HILLS,
    source: { type: 'typeSource', text: '{' },
    vocabulary: { type: 'setVocabulary', vocabulary: DEFAULT_VOCABULARY },
    glow: createChange({ glow: { ...WORLD.glow, time: 9 } }),
    previewSizes: RESIZE,
  };

  it.each(Object.keys(worldContentSchema.shape))('covers the file’s %s', (key) => {
    const edited = applyActions(savedState, EDITS[key]);
    const content = getContent(edited);
    expect(content[key]).not.toEqual(WORLD[key]);
    const saved = applyActions(edited, {
      type: 'saved',
      content,
      origin: NEW_ORIGIN,
      world: { ...WORLD, ...content },
    });
    expect([savedState, edited, saved].map(hasUnsavedChanges)).toEqual([false, true, false]);
  });

  it('is false while hex is invalid or the file is missing', () => {
    for (const action of [{ type: 'typeHex', hex: INVALID_HEX, bytes: null }, { type: 'fileMissing' }])
      expect(hasUnsavedChanges(applyActions(savedState, action))).toBe(true);
  });

  it('is true again when the edits are reverted', () => {
    const restoreSizes = { ...RESIZE, previewSizes: { ...WORLD.previewSizes } };
    expect(hasUnsavedChanges(applyActions(savedState, SET_HILLS, RESIZE, UNDO, restoreSizes))).toBe(false);
  });

  it('is false for an edit made while a save was in flight', () => {
    const finishSave = { type: 'saved', content: getContent(savedState), origin: ORIGIN, world: WORLD };
    expect(hasUnsavedChanges(applyActions(savedState, RESIZE, finishSave))).toBe(true);
  });

  it('ignores the preview sizes of a message that has no file', () => {
    expect(hasUnsavedChanges(applyActions(bareState, RESIZE))).toBe(false);
  });
});

describe('the undo history', () => {
  it('has one step for each gesture, and an undo ends the gesture', () => {
    const rename = (name, gestureId) => createChange({ name }, gestureId);
    const state = applyActions(bareState, rename('a', '1'), rename('b', '1'), rename('c', '2'));
    const getName = (...actions) => getContent(applyActions(state, ...actions)).name;
    expect([getName(UNDO), getName(UNDO, UNDO), getName(UNDO, UNDO, UNDO, REDO)]).toEqual([
      'b',
      'valley',
      'b',
    ]);
    expect([getName(UNDO, rename('d', '2'), UNDO), getName(UNDO, rename('d'), REDO)]).toEqual(['b', 'd']);
  });

  it('has no step for identical bytes or a preview size', () => {
    const state = applyActions(bareState, { type: 'setBytes', bytes: getVectorBytes('valley') }, RESIZE);
    expect(state.history.past).toEqual([]);
  });

  it('drops the oldest steps beyond the maximum', () => {
    const edits = Array.from({ length: MAX_UNDO_STEPS + 2 }, (_, index) =>
      createChange({ notes: `${index}` }),
    );
    const { past } = applyActions(bareState, ...edits).history;
    expect([past.length, past[0].work.notes]).toEqual([MAX_UNDO_STEPS, '1']);
  });

  it('survives opening the open world, but not another', () => {
    const state = applyActions(savedState, SET_HILLS, UNDO);
    expect(applyActions(state, OPEN_WORLD)).toEqual(state);
    const copy = applyActions(state, { ...OPEN_WORLD, origin: { ...ORIGIN, file: 'copy.json' } });
    expect([copy.history.future, copy.openCount]).toEqual([[], state.openCount + 1]);
  });
});

describe('source text', () => {
  const BREAK_SOURCE = { type: 'typeSource', text: `${VALLEY_SOURCE}}` };
  const FIX_SOURCE = { type: 'typeSource', text: VALLEY_SOURCE };
  function expectSynchronized(state, expectedMessage) {
    const { source, message, vocabulary } = getContent(state);
    expect([message, encodeSourceText(source, getMaterialNames(vocabulary)).value]).toEqual([
      expectedMessage,
      expectedMessage,
    ]);
    expect(source).toContain('// A comment');
  }

  it('follows the bytes, also through invalid ones, and renamed materials', () => {
    expectSynchronized(applyActions(sourceState, SET_HILLS), HILLS);
    expectSynchronized(
      applyActions(sourceState, { type: 'setBytes', bytes: Uint8Array.of(1) }, SET_HILLS),
      HILLS,
    );
    expectSynchronized(
      applyActions(sourceState, { type: 'setVocabulary', vocabulary: WORLD.vocabulary }),
      VALLEY,
    );
  });

  it('does not overwrite bytes that were edited during a draft until the draft is resolved', () => {
    const diverged = applyActions(sourceState, BREAK_SOURCE, SET_HILLS, FIX_SOURCE);
    expect(getContent(diverged)).toMatchObject({ message: HILLS, source: VALLEY_SOURCE });
    expectSynchronized(applyActions(diverged, { type: 'resolveDraft', winner: 'text' }), VALLEY);
    expectSynchronized(applyActions(diverged, { type: 'resolveDraft', winner: 'bytes' }), HILLS);
  });

  it('is rebuilt from the last valid text when the bytes win over an invalid draft', () => {
    const resolve = { type: 'resolveDraft', winner: 'bytes' };
    expectSynchronized(applyActions(sourceState, BREAK_SOURCE, SET_HILLS, resolve), HILLS);
  });

  describe('with a vocabulary key', () => {
    const { Arctic, Desert } = VOCABULARY_SETS;
    const text = `// A comment\n${printStandaloneSource(decodeOrThrow(getVectorBytes('valley')), Desert)}`;
    const TYPE_DESERT = { type: 'typeSource', text };

    it('sets the materials when it is typed, in one undo step', () => {
      const state = applyActions(sourceState, TYPE_DESERT);
      expect(getContent(state)).toMatchObject({ vocabulary: Desert, source: text, message: VALLEY });
      expect(getContent(applyActions(state, UNDO))).toEqual(getContent(sourceState));
    });

    it.each(['text', 'bytes'])('sets the materials only once a draft is resolved for the %s', (winner) => {
      const diverged = applyActions(sourceState, BREAK_SOURCE, SET_HILLS, TYPE_DESERT);
      expect(getContent(diverged).vocabulary).toEqual(getContent(sourceState).vocabulary);
      expect(getContent(applyActions(diverged, { type: 'resolveDraft', winner })).vocabulary).toEqual(Desert);
    });

    it('does not revert materials that were edited afterwards', () => {
      const edited = applyActions(sourceState, TYPE_DESERT, { type: 'setVocabulary', vocabulary: Arctic });
      const state = applyActions(edited, { type: 'typeSource', text: `${getContent(edited).source} ` });
      expect(getContent(state).vocabulary).toEqual(Arctic);
      expectSynchronized(state, VALLEY);
    });
  });
});

it('renames on paste only a world that has its default name', () => {
  const paste = { type: 'paste', bytes: getVectorBytes('hills') };
  expect(getContent(applyActions(bareState, paste)).name).toBe('hills');
  expect(getContent(applyActions(bareState, createChange({ name: 'mine' }), paste)).name).toBe('mine');
});

describe('the library file', () => {
  it('merges external metadata into every undo step, and keeps unsaved sizes', () => {
    const state = applyActions(savedState, SET_HILLS, RESIZE, createFileChange({ notes: 'external' }));
    expect(getContent(state)).toMatchObject({
      notes: 'external',
      message: HILLS,
      previewSizes: RESIZE.previewSizes,
    });
    expect(getContent(applyActions(state, UNDO))).toMatchObject({
      notes: 'external',
      message: WORLD.message,
    });
  });

  it('replaces an unedited world as an undo step', () => {
    const action = createFileChange({ message: HILLS, previewSizes: RESIZE.previewSizes });
    const state = applyActions(savedState, action);
    expect([getContent(state), hasUnsavedChanges(state)]).toEqual([extractWorldContent(action.world), false]);
    expect(getContent(applyActions(state, UNDO)).message).toBe(WORLD.message);
  });

  it('leaves conflicting edits untouched', () => {
    const edited = applyActions(savedState, SET_HILLS);
    const action = createFileChange({ source: null });
    expect(classifyFileChange(edited, action.world)).toBe('conflict');
    expect(applyActions(edited, action)).toBe(edited);
  });

  it('is reattached after the trash, under the restored name', () => {
    const trashed = applyActions(savedState, { type: 'fileTrashed' });
    expect([trashed.origin, hasUnsavedChanges(trashed)]).toEqual([null, false]);
    const restore = { type: 'fileRestored', file: 'restored.json' };
    expect(applyActions(trashed, restore).origin).toEqual({ file: 'restored.json', hash: ORIGIN.hash });
    const openOther = { type: 'open', content: getContent(bareState), origin: null, base: null };
    expect(applyActions(trashed, openOther, restore).origin).toBeNull();
  });
});

it('opens saved worlds and unsaved work of format version 1 without loss', () => {
  expect(getContent(savedState)).toEqual(extractWorldContent(WORLD));
  const text = readFileSync('tests/fixtures/world-unsaved-v1.json', 'utf8');
  const state = applyActions(bareState, { type: 'resume', unsaved: parseUnsaved(text).value });
  const { hex, draft } = state.history.present;
  const { origin, base } = state;
  const rewritten = serializeUnsaved({ content: getContent(state), hex, draft, origin, base });
  expect(JSON.parse(rewritten)).toEqual(JSON.parse(text));
  expect([state, applyActions(state, UNDO)].map(hasUnsavedChanges)).toEqual([true, false]);
});
