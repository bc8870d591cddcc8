import * as fc from 'fast-check';
import { decodeMessage } from '#core/message/decode';
import vectors from '../../vectors/vectors.json' with { type: 'json' };

export { vectors };

export function getVectorBytes(name) {
  const { message } = [...vectors.worlds, ...vectors.edges].find((world) => world.name === name);
  return new Uint8Array(Buffer.from(message, 'base64url'));
}

export function getVectorText(name) {
  return Buffer.from(getVectorBytes(name)).toString('base64url');
}

export function getExpectedBuild(name, shape, size) {
  const { builds } = [...vectors.worlds, ...vectors.edges].find((world) => world.name === name);
  return builds.find((build) => build.shape === shape && build.size === size);
}

export function unwrapResult(result) {
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

export const decodeOrThrow = (bytes) => unwrapResult(decodeMessage(bytes));

const arbitraryByte = fc.noBias(fc.integer({ min: 0, max: 255 }));
const createBytesArbitrary = (length, element = arbitraryByte) =>
  fc.array(element, { minLength: length, maxLength: length });
const arbitrarySmallByte = fc.noBias(fc.integer({ min: -24, max: 24 })).map((value) => value & 255);

function createMarkArbitrary(version) {
  return fc.tuple(fc.boolean(), createBytesArbitrary(3)).chain(([isPath, [radius, material, depth]]) => {
    const head = [(isPath ? 64 : 0) | (radius & 63), material, ...(version === 0xc5 ? [] : [depth])];
    return createBytesArbitrary(3 * (isPath ? material & 31 : 1)).map((positions) => [...head, ...positions]);
  });
}

function createStageArbitrary(version, maxBudget) {
  // Large field values give a block of one material, which would hide most bugs.
  const fields = fc.oneof(
    { weight: 3, arbitrary: createBytesArbitrary(18, arbitrarySmallByte) },
    createBytesArbitrary(18),
  );
  return fc
    .tuple(fields, arbitraryByte, fc.nat(maxBudget), fc.array(createMarkArbitrary(version), { maxLength: 4 }))
    .map(([vectorBytes, grain, budget, marks]) => [
      ...vectorBytes,
      grain,
      ...(version === 0xc7 ? [budget] : []),
      marks.length,
      ...marks.flat(),
    ]);
}

/** Generates valid messages with arbitrary bits, from the spec and without the encoder. */
export function createMessageArbitrary({
  versions = [0xc5, 0xc6, 0xc7],
  maxBudget = 255,
  maxStageCount = 3,
} = {}) {
  return fc
    .constantFrom(...versions)
    .chain((version) =>
      fc
        .tuple(
          createBytesArbitrary(4),
          fc.array(createStageArbitrary(version, maxBudget), { minLength: 1, maxLength: maxStageCount }),
        )
        .map(([seed, stages]) => Uint8Array.from([version, ...seed, stages.length, ...stages.flat()])),
    );
}

/** 255 stages of 255 paths of 31 points. */
export function createLargestMessage() {
  const mark = Buffer.from([0x7f, 0x3f, 0x41, ...Array.from({ length: 93 }, (_, i) => (i * 151) & 255)]);
  const stage = Buffer.concat([Buffer.from([...Array(18).fill(0), 200, 0, 255]), ...Array(255).fill(mark)]);
  return new Uint8Array(Buffer.concat([Buffer.from([0xc7, 1, 2, 3, 4, 255]), ...Array(255).fill(stage)]));
}
