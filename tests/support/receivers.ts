// The example receiver, and copies of it with one faulty line.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const EXAMPLE = join(import.meta.dirname, '../../examples/receiver/receiver.mjs');

/** Each fault is the original text and its replacement. */
export const FAULTS = {
  'float-s1': ['Math.imul(seed, 0x9e3779b1)', '(seed * 0x9e3779b1) >>> 0'],
  'clamps-cleared': ['const { budget, grain, marks } = stage;', '$& clamps.fill(0);'],
  'whole-ramp': ['t < ramp ? floorDiv(grain * t, ramp) : grain', 'floorDiv(grain * t, sweeps)'],
  'surface-again': ['of marks) stamp(mark, surface)', 'of marks) stamp(mark, readSurface())'],
  'surface-again-in-report': ['mark.stamped.filter(', 'cellsOf(mark, solid ? readSurface() : null).filter('],
  'surface-again-at-the-end': [
    'marks.forEach(report)',
    'marks.forEach((mark) => solid && stamp(mark, readSurface()))',
  ],
  'stamped-late': ['!solid || mark.anchor % 2 === 0', '!solid'],
  'first-mark-wins': ['of marks) stamp(mark, surface)', 'of marks.toReversed()) stamp(mark, surface)'],
  'epoch-restarts': ['2 * epoch + parity', '2 * t + parity'],
  'gravity-inverted': ['solid ? z : n - 1 - y', 'solid ? n - 1 - z : y'],
  'gravity-truncated': ['Math.floor(a / b)', '(b === n ? Math.trunc : Math.floor)(a / b)'],
  'flat-bonds': ['solid ? 8 : 12', '12'],
  'no-wrap': ['(x + 1) % n, y, z', 'Math.min(x + 1, n - 1), y, z'],
  'truncated-spine': ['Math.floor(a / b)', '(b === n ? Math.floor : Math.trunc)(a / b)'],
  'lax-decoder': ["if (at < bytes.length) refuse('trailing-bytes', at);", ''],
};

export const formatNodeCommand = (path) => `"${process.execPath}" "${path}"`;

/** Returns the path of the copy. */
export function writeFaultyReceiver(fault, directory) {
  const [original, replacement] = FAULTS[fault];
  const source = readFileSync(EXAMPLE, 'utf8');
  if (source.split(original).length !== 2)
    throw new Error(`The example receiver must contain “${original}” exactly once.`);
  const path = join(directory, `${fault}.mjs`);
  writeFileSync(path, source.replace(original, replacement));
  return path;
}
