// Checks an engine against the conformance vectors, in any host.
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import type { TaskOptions } from '#core/util/task';
import { draws, edges, refusals, worlds } from '../../../vectors/vectors.json';
import { buildWorld } from './build';
import type { Engine } from './engine';
import { type Field, computeFingerprint } from './field';
import { type Grid, formatGrid, type Shape, toGrid } from './grid';
import { computeDraw } from './random';

/** Its keys are in the output of `verify --json`. */
export interface Mismatch {
  readonly what: string;
  readonly expected: unknown;
  readonly found: unknown;
}

export interface BuildVector {
  readonly name: string;
  readonly message: string;
  readonly expected: (typeof worlds)[number]['builds'][number];
}

export function getVectorGrid({ shape, size }: BuildVector['expected']): Grid {
  return toGrid({ shape: shape as Shape, size });
}

export const BUILD_VECTORS: readonly BuildVector[] = [...worlds, ...edges].flatMap(
  ({ name, message, builds }) =>
    builds.map((expected) => ({
      name: `${name} ${formatGrid(getVectorGrid(expected))}`,
      message,
      expected,
    })),
);

export type RefusalVector = (typeof refusals)[number];
export const REFUSAL_VECTORS: readonly RefusalVector[] = refusals;

export interface ConformanceResult {
  readonly name: string;
  /** In build order, so the first is the closest to the cause. */
  readonly mismatches: Mismatch[];
}

export function describeFailure({
  name,
  mismatches: [{ what, expected, found }],
}: ConformanceResult): string {
  return `${name}: ${what} is ${JSON.stringify(found)}, not ${JSON.stringify(expected)}`;
}

function compareValues(
  name: string,
  pairs: Record<string, [expected: unknown, found: unknown]>,
): ConformanceResult {
  const mismatches = Object.entries(pairs)
    .filter(([, [expected, found]]) => JSON.stringify(expected) !== JSON.stringify(found))
    .map(([what, [expected, found]]) => ({ what, expected, found }));
  return { name, mismatches };
}

/** Checks the vectors that need no engine: the random draws and the decoding errors. */
export function checkLanguage(): ConformanceResult[] {
  const drawResults = draws.map(({ seed, index, stream, draw: expected }) =>
    compareValues(`draw ${seed}, ${index}, ${stream}`, {
      draw: [expected, computeDraw(seed, index, stream)],
    }),
  );
  const refusalResults = refusals.map(({ name, message, code, offset }) => {
    const decoded = decodeMessage(decodeBase64url(message));
    const actual = decoded.ok ? null : decoded.error;
    return compareValues(`refusal ${name}`, { code: [code, actual?.code], offset: [offset, actual?.offset] });
  });
  return [...drawResults, ...refusalResults];
}

export async function checkBuild(
  { name, message, expected }: BuildVector,
  engine: Engine,
  options: TaskOptions = {},
): Promise<ConformanceResult> {
  const decoded = decodeMessage(decodeBase64url(message));
  if (!decoded.ok) return compareValues(name, { refusal: [null, decoded.error.code] });

  const fingerprints: Promise<string>[] = [];
  const recordFingerprint = (field: Field): void => void fingerprints.push(computeFingerprint(field.cells));
  const observer = { onSeeded: recordFingerprint, getStops: () => [1], onSwept: recordFingerprint };
  const { report } = await buildWorld(decoded.value, getVectorGrid(expected), engine, {
    ...options,
    observer,
  });
  const prefixes = (await Promise.all(fingerprints)).map((hash) => hash.slice(0, 16));
  return compareValues(name, {
    sweeps: [expected.sweeps, report.stages.map(({ sweeps }) => sweeps)],
    afterSeeding: [expected.afterSeeding, prefixes[0]],
    afterFirstSweeps: [expected.afterFirstSweeps, prefixes.slice(1)],
    stamped: [expected.stamped, report.marks.map(({ stamped }) => stamped)],
    kept: [expected.kept, report.marks.map(({ kept }) => kept)],
    held: [expected.kept, report.marks.map(({ held }) => held)],
    counts: [expected.counts, report.counts],
    fingerprint: [expected.fingerprint, report.fingerprint],
  });
}
