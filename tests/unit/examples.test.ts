import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { listNotices } from '#core/message/notices';
import { scanMessage } from '#core/message/outline';
import { buildWorld } from '#core/receiver/build';
import { toGrid } from '#core/receiver/grid';
import { referenceEngine } from '#core/receiver/reference';
import { encodeMessage } from '#core/sender/encode';
import { parseSource } from '#core/sender/source/parse';
import { unwrapResult } from '../support/messages';

const NAMES = ['air', 'water', 'sand', 'soil', 'rock', 'ore'];
const FILES = readdirSync('examples').filter((file) => file.endsWith('.jsonc'));
const readExampleText = (file) => readFileSync(`examples/${file}`, 'utf8');
const parseExample = (file) => unwrapResult(parseSource(readExampleText(file), NAMES).message);

describe('the examples', () => {
  it('are at least twelve', () => {
    expect(FILES.length).toBeGreaterThanOrEqual(12);
  });

  it('use every anchor, and more than one stage', () => {
    const messages = FILES.map(parseExample);
    const marks = messages.flatMap(({ stages }) => stages).flatMap((stage) => stage.marks);
    expect(new Set(marks.map((mark) => mark.anchor)).size).toBe(4);
    expect(messages.filter(({ stages }) => stages.length > 1).length).toBeGreaterThanOrEqual(2);
  });
});

describe.each(FILES)('%s', (file) => {
  it('begins with a subtitle, and is in the README', () => {
    expect(readExampleText(file).split(/\r?\n/)[0]).toMatch(/^\/\/ \S.{0,56}$/);
    expect(readExampleText('README.md')).toContain(`](${file})`);
  });

  it('encodes without notices', () => {
    expect(listNotices(scanMessage(encodeMessage(parseExample(file))))).toEqual([]);
  });

  it('stamps every mark in a small solid', async () => {
    // A flat mark always stamps its centre line, so only a solid can have a mark that stamps no cell.
    const { report } = await buildWorld(
      parseExample(file),
      toGrid({ shape: 'solid', size: 16 }),
      referenceEngine,
    );
    expect(report.marks.filter((mark) => mark.stamped === 0)).toEqual([]);
  });
});
