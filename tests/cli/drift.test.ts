import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findOnPath } from '../../scripts/chromium.ts';
import { runNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';
import { getExpectedBuild } from '../support/messages';

const runDrift = (text, options) => runNinety(['drift', ...text.split(' ')], options);

it('compares sizes and budgets on the builds of the vectors', async () => {
  const { status, json } = await runDrift('strata --flat 64,256 --reference 64 --budgets 0,22,255 --json');
  const [{ referenceSize, sizes, budgets, warnings }] = json.drift;
  expect([status, referenceSize, sizes.map(({ seeds }) => seeds), warnings[0].code]).toEqual([
    0,
    64,
    [8, 8],
    'frozen',
  ]);
  expect(budgets.map(({ budget, sweeps }) => [budget, sweeps])).toEqual([
    [0, 64],
    [null, 176],
    [255, 2040],
  ]);
  expect(budgets[0].verdict).toBe('adrift');
  const { fingerprint, counts } = getExpectedBuild('strata', 'flat', 256);
  expect(json.builds.find(({ size }) => size === 256)).toMatchObject({ fingerprint, counts });
});

it('exits with 1 only when the drift exceeds --max-drift', async () => {
  const args = 'hills --flat 32,64 --seeds 3';
  const measured = (await runDrift(`${args} --json`)).json.drift[0].sizes[0].drift;
  expect((await runDrift(`${args} --max-drift ${measured + 0.01}`)).status).toBe(0);
  expect(await runDrift(`${args} --max-drift ${measured - 0.01}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`hills at 32² drifts ${measured.toFixed(2)} points`),
  });
});

it.each([
  ['hills --flat 64 --solid 16 --max-drift 1', 'no-sizes'],
  ['hills --flat 32,64 --max-drift -1', 'bad-usage'],
  ['hills --flat 32,64 --reference 48', 'bad-reference'],
  ['hills --flat 32 --budgets 256', 'bad-budget'],
  ['hills --flat 32 --budgets 1,2,3', 'bad-budget'],
  ['hills --flat 32,64 --out package.json', 'file-exists'],
  ['hills --flat 32,64 --out drift.pdf', 'bad-format'],
])('refuses %s as %s', async (args, code) => {
  const { status, json } = await runDrift(`${args} --json`);
  expect([status, json.error.code]).toEqual([2, code]);
});

it('writes JSON, a self-contained page, and CSV in which names are not formulae', async ({ skip }) => {
  skip(!findOnPath('python3') && !process.env.CI, 'python3 is not installed');
  const cwd = createTemporaryDirectory(onTestFinished);
  const saved = JSON.parse(readFileSync(join(import.meta.dirname, '../fixtures/world-v1.json'), 'utf8'));
  const name = '=1+1,"höhe"\n<b>';
  const vocabulary = saved.vocabulary.map((material) => ({ ...material, name: `@${material.name}` }));
  writeFileSync(join(cwd, 'world.json'), JSON.stringify({ ...saved, name, vocabulary }));
  const { json } = await runDrift(
    'world.json --flat 16,32 --solid 8,16 --out d.json --out d.csv --out d.html --json',
    { cwd },
  );
  const readOutput = (file) => readFileSync(join(cwd, file), 'utf8');

  expect({ ...JSON.parse(readOutput('d.json')), exceeded: [], problems: [] }).toEqual(json);
  const csvReaderScript =
    'import csv, json; print(json.dumps(list(csv.DictReader(open("d.csv", encoding="utf-8-sig", newline="")))))';
  const rows = JSON.parse(execFileSync('python3', ['-c', csvReaderScript], { cwd }));
  expect(rows).toHaveLength(4);
  expect(rows[0]).toMatchObject({ world: `'${name}`, material_0: `'${vocabulary[0].name}`, size: '16' });
  expect(Number(rows[0].drift)).toBeCloseTo(json.drift[0].sizes[0].drift, 3);
  expect(readOutput('d.html').match(/(?:src|href)="[^,"]*/g)).toEqual(
    Array(4).fill('src="data:image/png;base64'),
  );
  expect(readOutput('d.html')).toContain('=1+1,&quot;höhe&quot;\n&lt;b&gt;');
});
