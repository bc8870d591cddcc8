// The fixtures were written by release 0.2.0 and are never regenerated. Those of a world are world-v1.json at size 8,
// tidied and enlarged twice when solid.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  readLabelsFromJson,
  readLabelsFromGlb,
  readLabelsFromSchem,
  readLabelsFromVox,
} from '#core/export/readers/model-labels';
import { readLabelsFromPng } from '#core/export/readers/png-labels';
import { openFile } from '#core/world/open-input';
import { exportAllFiles, buildExportInput } from '../../support/exports';
import { unwrapResult } from '../../support/messages';

const readFixture = (name) => readFileSync(`tests/fixtures/labels-v1/${name}`);
const openFixture = (name) => openFile(readFixture(name), { names: [] });
const readJsonLabels = (file) => readLabelsFromJson(file.toString());
const { name, message, vocabulary } = JSON.parse(readFileSync('tests/fixtures/world-v1.json', 'utf8'));

const FIXTURES = [
  ['flat.png', 'flat', 'png', 'w.png', readLabelsFromPng],
  ['flat.tmj', 'flat', 'tmj', 'w.tmj', readJsonLabels],
  ['solid.png', 'solid', 'png', 'w.png', readLabelsFromPng],
  ['solid.tmj', 'solid', 'tmj', 'w.tmj', readJsonLabels],
  ['solid.vox', 'solid', 'vox', 'w.vox', readLabelsFromVox],
  ['solid.glb', 'solid', 'glb', 'w.glb', readLabelsFromGlb],
  ['solid.schem', 'solid', 'schem', 'w.schem', readLabelsFromSchem],
  ['solid.r16.json', 'solid', 'r16', 'w.r16.json', readJsonLabels],
  ['height.png', 'solid', 'height', 'w-height.png', readLabelsFromPng],
  ['top.png', 'solid', 'top', 'w-top.png', readLabelsFromPng],
  ['slices-slice-000.png', 'solid', 'slices', 'w-slice-000.png', readLabelsFromPng],
];

it.each(FIXTURES)('opens the released %s', async (fixture, shape) => {
  const { world } = unwrapResult(await openFixture(fixture));
  expect(world).toMatchObject({ name, message, vocabulary, previewSizes: { [shape]: 8 } });
});

it.each(FIXTURES)(
  'still writes the labels of the released %s',
  async (fixture, shape, format, fileName, readLabels) => {
    const input = {
      ...(await buildExportInput(Uint8Array.fromBase64(message, { alphabet: 'base64url' }), shape, 8)),
      name,
      vocabulary,
    };
    const files = exportAllFiles(format, input, shape === 'solid' ? { tidy: true, enlarge: 2 } : {});
    const releasedLabels = unwrapResult(readLabels(readFixture(fixture)));
    expect(releasedLabels['Ninety message']).toBe(message);
    expect(unwrapResult(readLabels(files[fileName]))).toMatchObject(releasedLabels);
    // The readers skip labels that reopening does not need, so these keys are checked in the bytes.
    if (format === 'height') expect(files[fileName].includes('Ninety metres\u000016')).toBe(true);
    if (format === 'r16') expect(JSON.parse(files[fileName])).toMatchObject(JSON.parse(readFixture(fixture)));
  },
);

it('opens a released poster as its glow', async () => {
  expect(unwrapResult(await openFixture('poster.png')).glowLink).toMatch(/^ninety:\/\/glow\//);
});

it('recognises a released export of an edited field', async () => {
  expect((await openFixture('top-edited.png')).error.code).toBe('edited-export');
});
