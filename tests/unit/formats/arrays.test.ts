import { execFileSync, spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import {
  exportMainFile,
  exportAllFiles,
  skipUnlessInstalled,
  writeTemporaryFiles,
  buildExportInput,
} from '../../support/exports';
import { sha256 } from '../../support/files';

const PYTHON = '/usr/bin/python3';
const inputs = [await buildExportInput('valley', 'flat', 50), await buildExportInput('valley', 'solid', 16)];

it.each(inputs)('writes the raw cells of a $field.shape, whose hash is the fingerprint', (input) => {
  expect(sha256(exportMainFile('raw', input))).toBe(input.fingerprint);
});

it.for(inputs)(
  'writes a $field.shape that NumPy loads, and enlarges it as numpy.kron does',
  (input, { skip, onTestFinished }) => {
    skipUnlessInstalled('NumPy', skip, spawnSync(PYTHON, ['-c', 'import numpy']).status === 0);
    // Large enough to span several chunks.
    const enlarge = input.field.shape === 'flat' ? 31 : 9;
    const enlargedFile = exportMainFile('npy', input, { enlarge });
    const path = writeTemporaryFiles(
      { ...exportAllFiles('npy', input), 'large.npy': enlargedFile },
      onTestFinished,
    );
    const program = `
import hashlib, json, numpy, os, sys
a = numpy.load(sys.argv[1])
b = numpy.load(os.path.dirname(sys.argv[1]) + '/large.npy', mmap_mode='r')
same = numpy.array_equal(b, numpy.kron(a, numpy.ones((${enlarge},) * a.ndim, 'u1')))
hashes = [hashlib.sha256(c.tobytes()).hexdigest() for c in (a, b)]
print(json.dumps([a.shape, str(a.dtype), hashes, bool(same), b.offset % 64]))`;
    expect(JSON.parse(execFileSync(PYTHON, ['-c', program, path]))).toEqual([
      input.field.shape === 'flat' ? [50, 50] : [16, 16, 16],
      'uint8',
      [input.fingerprint, sha256(exportMainFile('raw', input, { enlarge }))],
      true,
      0,
    ]);
  },
);
