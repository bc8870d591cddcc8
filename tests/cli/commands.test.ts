import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DEFAULT_VOCABULARY } from '#core/vocabulary/vocabulary';
import { runNinety } from '../support/command';
import { sha256, createTemporaryDirectory } from '../support/files';
import { getVectorBytes, getExpectedBuild, getVectorText, vectors } from '../support/messages';

const FLAT_64 = ['--shape', 'flat', '--size', '64'];
const valley64 = getExpectedBuild('valley', 'flat', 64);

describe('inspect', () => {
  it('prints every field with its offset, bits and meaning, and the notices', async () => {
    const { status, stdout } = await runNinety(['inspect', getVectorText('odd-marks')]);
    expect(stdout).toMatch(/^ +28 +AE +\.{5}110 +material +6 +ore \(read as 5\)$/m);
    expect(stdout).toMatch(/^ +43 .*without bends.*\(no-bends\)$/m);
    expect(status).toBe(0);
  });

  it('prints one object with --json', async () => {
    const { json } = await runNinety(['inspect', 'valley', '--json']);
    expect(json).toMatchObject({ message: getVectorText('valley'), length: 90, notices: [] });
    expect(json.fields.reduce((bits, { width }) => bits + width, 0)).toBe(720);
  });

  it('shows the fields before a refusal', async () => {
    const { status, stdout, stderr } = await runNinety(['inspect', 'C7 00 00 00 07 01 05']);
    expect([status, stderr]).toEqual([2, 'ninety: The bytes end inside stage 1. (truncated at offset 7)\n']);
    expect(stdout).toContain('abundance air');
  });

  it.each(vectors.refusals)(
    'refuses $name with the vector’s code and offset',
    async ({ message, code, offset }) => {
      const { status, json } = await runNinety(['inspect', message, '--json']);
      expect([status, json]).toEqual([2, { error: { code, offset, message: expect.any(String) } }]);
    },
  );

  it('takes names from a vocabulary, and escapes their control characters', async () => {
    const file = join(createTemporaryDirectory(onTestFinished), 'words.json');
    writeFileSync(
      file,
      JSON.stringify(DEFAULT_VOCABULARY.with(1, { ...DEFAULT_VOCABULARY[1], name: 'la\x1b[2Jva' })),
    );
    expect((await runNinety(['inspect', 'valley', '--vocabulary', file])).stdout).toContain(
      'abundance la\\u001b[2Jva',
    );
  });
});

describe('source text', () => {
  it.each(['valley', 'old-c5', 'old-c6', 'odd-marks'])(
    'round-trips %s through decode and encode',
    async (name) => {
      const { stdout } = await runNinety(['decode', getVectorText(name)]);
      expect((await runNinety(['encode', '-'], { input: stdout })).stdout).toBe(`${getVectorText(name)}\n`);
    },
  );

  it('is refused with the line and the column', async () => {
    const { status, stderr } = await runNinety(['encode', '-'], {
      input: '{ "seed": 1,\n  "stages": [{ "grain": 9, "budget": 1 }] }',
    });
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('Line 2, column 25: grain must be a number from 0.3 to 2.2'),
    ]);
  });
});

it('diff names the fields that differ', async () => {
  const { json } = await runNinety(['diff', 'twin-a', 'twin-b', '--json']);
  expect(json.differences.map(({ path }) => path)).toEqual(['stages[0].grain', 'stages[0].budget']);
  expect((await runNinety(['diff', 'valley', getVectorText('valley')])).stdout).toBe(
    'The messages are the same.\n',
  );
});

describe('realize', () => {
  it('reports the fingerprint, counts, cost and marks, and writes the field', async () => {
    const out = join(createTemporaryDirectory(onTestFinished), 'new', 'valley.RAW');
    const { status, json, stderr } = await runNinety([
      'realize',
      getVectorText('valley'),
      ...FLAT_64,
      '--out',
      out,
      '--json',
    ]);
    const { fingerprint, counts, stamped, kept } = valley64;
    expect(json).toMatchObject({
      fingerprint,
      counts,
      sweeps: 96,
      updates: 96 * 64 * 64,
      engine: 'cpu',
      frozen: true,
      seconds: expect.any(Number),
    });
    expect(json.marks).toMatchObject(
      stamped.map((count, i) => ({ stamped: count, kept: kept[i], held: kept[i] })),
    );
    expect(sha256(readFileSync(out))).toBe(fingerprint);
    expect([status, stderr]).toEqual([0, '']);
  });

  it('builds one world from a link, hex, raw bytes, a saved world and standard input', async () => {
    const raw = join(createTemporaryDirectory(onTestFinished), 'valley.bin');
    writeFileSync(raw, getVectorBytes('valley'));
    for (const argument of [
      `ninety://world/${getVectorText('valley')}`,
      Buffer.from(getVectorBytes('valley')).toString('hex'),
      raw,
      'tests/fixtures/world-v1.json',
      '-',
    ]) {
      const { stdout } = await runNinety(['realize', argument, ...FLAT_64], {
        input: argument === '-' ? getVectorBytes('valley') : '',
      });
      expect(stdout).toContain(valley64.fingerprint);
    }
  });

  it.each([
    [['valley', '--shape', 'flat', '--size', '63'], 'bad-size'],
    [['valley', '--shape', 'solid', '--size', '512'], 'bad-size'],
    [['valley', '--shape', 'round', '--size', '64'], 'bad-usage'],
    [['valley', '--size', '64'], 'bad-usage'],
    [['valley', ...FLAT_64, '--threads', '0'], 'bad-usage'],
    [['valley', ...FLAT_64, '--out', 'valley.bmp'], 'bad-format'],
    [['valley', ...FLAT_64, '--max-updates', '1e5'], 'too-costly'],
    [[getVectorText('extremes'), '--shape', 'flat', '--size', '4096'], 'too-costly'],
    [['maps/valley', ...FLAT_64], 'not-found'],
    [['128', ...FLAT_64], 'not-found'],
    [['valey', ...FLAT_64], 'not-found'],
    [['worlds/valley.txt', ...FLAT_64], 'not-found'],
    [['valley', ...FLAT_64, '--vocabulary', 'package.json'], 'bad-vocabulary'],
    [['package.json', ...FLAT_64], 'bad-source'],
  ])('refuses %j as %s', async (args, code) => {
    const { status, json } = await runNinety(['realize', ...args, '--json']);
    expect([status, json.error.code]).toEqual([2, code]);
  });

  it('refuses a file over 256 MB', async () => {
    const hugePath = join(createTemporaryDirectory(onTestFinished), 'huge');
    writeFileSync(hugePath, '');
    truncateSync(hugePath, 257 * 2 ** 20);
    expect((await runNinety(['realize', hugePath, ...FLAT_64, '--json'])).json.error.code).toBe('too-large');
  });

  it('fails with status 1 when the file cannot be written', async () => {
    const { status, stderr } = await runNinety([
      'realize',
      'valley',
      ...FLAT_64,
      '--out',
      'package.json/valley.png',
    ]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('Could not write package.json/valley.png')]);
  });
});

it('lists its commands in the help, and refuses others', async () => {
  const help = await runNinety(['--help']);
  for (const command of ['inspect', 'realize', 'batch', 'merge', 'drift', 'verify', 'studio'])
    expect(help.stdout).toContain(command);
  expect([help.status, (await runNinety(['paint'])).status]).toEqual([0, 2]);
});

it.for([[[]], [['library']]])(
  'lists each subcommand of %j with the arguments that it defines',
  async ([parent]) => {
    const { stdout } = await runNinety([...parent, '--help']);
    const synopses = [...stdout.matchAll(/^ {2}(?!ninety |help )([a-z][\w-]*)(\S*(?: \S+)*?) {2}/gm)];
    expect(synopses.length).toBeGreaterThanOrEqual(8);
    const normalize = (usage) => usage.replace(/ \[(options|command)\]/g, '');
    for (const [, name, args] of synopses) {
      const help = await runNinety([...parent, name, '--help']);
      const [usage] = help.stdout.split('\n');
      expect(normalize(usage)).toBe(normalize(['Usage: ninety', ...parent, name + args].join(' ')));
      expect(args.includes('[options]'), name).toBe(/^Options:\n(?! {2}-h, )/m.test(help.stdout));
    }
  },
);

it.for([
  [['realise'], 'Did you mean realize? See “ninety --help”.'],
  [['library', 'add'], 'See “ninety library add --help”.'],
])('points %j to its help, with --json before it', async ([args, ending]) => {
  const { status, json } = await runNinety(['--json', ...args]);
  expect([status, json.error.code, json.error.message.endsWith(ending)]).toEqual([2, 'bad-usage', true]);
});
