import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { GLOW_PRESETS } from '#core/glow/presets';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { getVectorText } from '../support/messages';

function writeInput(name, data) {
  const path = join(createTemporaryDirectory(onTestFinished), name);
  writeFileSync(path, data);
  return path;
}

const VOCABULARY = DEFAULT_VOCABULARY.with(1, { ...DEFAULT_VOCABULARY[1], name: 'Gewässer' });
const renameWorld = (fixture) =>
  JSON.stringify({ ...JSON.parse(readFileSync(`tests/fixtures/${fixture}`, 'utf8')), name: 'Höhle' });

describe('text encoding', () => {
  it.each([
    ['a vocabulary', JSON.stringify(VOCABULARY), ['decode', 'valley', '--vocabulary']],
    ['a saved world', renameWorld('world-v1.json'), ['inspect']],
    ['a replay log', renameWorld('replay-v1.json'), ['replay']],
    ['source text', `// ${'-'.repeat(5000)} Höhle\n{"seed":1,"stages":[{"grain":2,"budget":1}]}`, ['encode']],
  ])('refuses %s in Windows-1252', async (_, text, args) => {
    const { json } = await runNinety([
      ...args,
      writeInput('input.json', Buffer.from(text, 'latin1')),
      '--json',
    ]);
    expect(json.error).toMatchObject({ code: 'bad-encoding', offset: text.search(/[äö]/) });
  });

  it('reads text whose first UTF-8 byte equals a version byte', async () => {
    const { stdout } = await runNinety([
      'encode',
      writeInput('chat.txt', `Łukasz: ${getVectorText('valley')}`),
    ]);
    expect(stdout.trim()).toBe(getVectorText('valley'));
  });
});

describe.skipIf(process.platform === 'win32')('the size limit (needs /dev/zero and bash)', () => {
  it.each([[['inspect']], [['replay']], [['inspect', 'valley', '--vocabulary']]])(
    'applies to a device given to %j',
    async (args) => {
      const { json } = await runNinety([...args, '/dev/zero', '--json']);
      expect(json.error.code).toBe('too-large');
    },
  );

  it('applies to a process substitution', async () => {
    const script = '"$0" out/cli/ninety.js inspect <(head -c 600000000 /dev/zero) --json || true';
    const { stdout } = await promisify(execFile)('bash', ['-c', script, process.execPath]);
    expect(JSON.parse(stdout).error.code).toBe('too-large');
  });
});

describe('a list of messages', () => {
  const MESSAGES = ['valley', 'hills', 'two-stage'].map(getVectorText);
  const hex = Buffer.from(MESSAGES[2], 'base64url').toString('hex');
  const LIST = `\ufeff# Favourites\r\n${MESSAGES[0]}\r\n\r\nhills: ninety://world/${MESSAGES[1]}\r\n${hex}\r\n`;

  it.each(['add', 'import'])('imports one world per line in library %s', async (command) => {
    const library = createTemporaryDirectory(onTestFinished);
    await runNinety(['library', command, writeInput('list.txt', LIST), '--library', library]);
    const worlds = readdirSync(library)
      .filter((name) => name.endsWith('.json'))
      .map((name) => JSON.parse(readFileSync(join(library, name), 'utf8')));
    expect(worlds.map(({ name, message }) => [name, message]).sort()).toEqual([
      ['list 2', MESSAGES[0]],
      ['list 4', MESSAGES[1]],
      ['list 5', MESSAGES[2]],
    ]);
  });

  it('builds one world per line in batch', async () => {
    const path = writeInput('list.txt', LIST);
    const out = join(dirname(path), 'out');
    await runNinety(['batch', path, '--flat', '8', '--formats', 'raw', '--out', out]);
    const { recipe } = JSON.parse(readFileSync(join(out, 'report.json'), 'utf8'));
    expect(recipe.worlds.map(({ message }) => message)).toEqual(MESSAGES);
  });

  it('names the line of a truncated entry', async () => {
    const path = writeInput('list.txt', `${MESSAGES[0]}\n${MESSAGES[1].slice(0, 30)}\n${MESSAGES[2]}\n`);
    const { json } = await runNinety(['drift', path, '--flat', '8,16', '--json']);
    expect(json.error).toMatchObject({ code: 'truncated', message: expect.stringContaining('line 2') });
  });

  it.each(['inspect', 'glow'])('is refused by %s, which takes one world', async (command) => {
    const { json } = await runNinety([command, writeInput('list.txt', LIST), '--json']);
    expect(json.error.code).toBe('many-messages');
  });
});

describe('source text', () => {
  it('carries its vocabulary from decode to encode, decode and the library', async () => {
    // Swapped default names would encode to other bytes without the vocabulary.
    const vocabulary = VOCABULARY.with(2, { ...VOCABULARY[2], name: 'rock' }).with(4, {
      ...VOCABULARY[4],
      name: 'sand',
    });
    const option = ['--vocabulary', writeInput('vocabulary.json', JSON.stringify(vocabulary))];
    const { stdout: input } = await runNinety(['decode', 'valley', ...option]);
    expect((await runNinety(['encode', '-'], { input })).stdout.trim()).toBe(getVectorText('valley'));
    expect((await runNinety(['decode', '-'], { input })).stdout).toBe(input);

    const library = createTemporaryDirectory(onTestFinished);
    const { json } = await runNinety(['library', 'add', '-', '--library', library, '--json'], { input });
    const world = JSON.parse(readFileSync(join(library, json.worlds[0].file), 'utf8'));
    expect(world.vocabulary).toEqual(vocabulary);
    expect(world.source).not.toContain('"vocabulary"');
    expect((await runNinety(['encode', '-', ...option], { input: world.source })).stdout.trim()).toBe(
      getVectorText('valley'),
    );
  });

  it.each([
    [{ thickness: 0.25 }, 'ignored without an "anchor"'],
    [{ anchor: 'under the surface', thickness: 0.05 }, 'thickness 0.05 rounds to 0'],
  ])('gets a notice for %j', async (depth, notice) => {
    const marks = [{ kind: 'dot', material: 'ore', radius: 0.03, x: 0.5, y: 0.5, ...depth }];
    const input = JSON.stringify({ seed: 1, stages: [{ grain: 2, budget: 1, marks }] });
    for (const args of [
      ['encode', '-'],
      ['realize', '-', '--shape', 'flat', '--size', '8'],
    ])
      expect(await runNinety(args, { input })).toMatchObject({
        status: 0,
        stderr: expect.stringContaining(notice),
      });
  });
});

describe('a glow as JSON', () => {
  const readGlow = async (value) =>
    (await runNinety(['glow', '-', '--json'], { input: JSON.stringify(value) })).json;
  const { k, hueDrift, depthSaturation, inversionSaturation, exposure, inverted, ...common } =
    GLOW_PRESETS.fern;
  const TINY_WORLDS_JSON = {
    ...common,
    k: k / 2,
    hueVar: hueDrift,
    satG: depthSaturation,
    satE: inversionSaturation,
    glow: exposure,
    invert: Number(inverted),
    base: 0.01,
  };

  it('opens from the output of glow --json, from its knobs, and from the Tiny Worlds keys', async () => {
    const { json } = await runNinety(['glow', 'fern', '--time', '2', '--json']);
    expect(await readGlow(json)).toEqual(json);
    expect((await readGlow(json.knobs)).knobs).toEqual(GLOW_PRESETS.fern);
    expect((await readGlow(TINY_WORLDS_JSON)).knobs).toEqual(GLOW_PRESETS.fern);
  });

  it('names a missing key, and a value that maps to no parameter', async () => {
    expect((await readGlow({ ...TINY_WORLDS_JSON, satE: undefined })).error.message).toContain('satE');
    expect((await readGlow({ ...TINY_WORLDS_JSON, base: 0.02 })).error.message).toContain('base');
  });
});
