// A trace is the fingerprint at every checkpoint of a build. This computes one, and parses an external receiver's.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import type { Message } from '#core/message/model';
import { scaleProgress, type TaskOptions } from '#core/util/task';
import { BuildStepper } from '../build-stepper';
import type { Engine } from '../engine';
import { computeFingerprint } from '../field';
import type { Grid } from '../grid';
import { planBuild } from '../plan';
import { type Checkpoint, CHECKPOINT_PATTERN, iterateCheckpoints } from './checkpoints';

/** The build that a diagnostic runs, and the engine to run it on. */
export interface BuildContext extends TaskOptions {
  readonly message: Message;
  readonly grid: Grid;
  readonly engine: Engine;
}

/** A fingerprint at a checkpoint. An external receiver's may be a prefix. */
export interface CheckpointHash {
  readonly checkpoint: Checkpoint;
  readonly fingerprint: string;
}

/** Fingerprints by checkpoint name. */
export type ExternalTrace = ReadonlyMap<string, string>;

/** Hashing the field twice a sweep is far slower than building it. */
export const MAX_TRACE_UPDATES = 1e10;

const TRACE_LINE_PATTERN = new RegExp(
  `^[ \\t]*(${CHECKPOINT_PATTERN.source})[ \\t:,=]+([0-9a-f]{8,64})\\b`,
  'gim',
);

/** Calls `onCheckpoint` at each checkpoint until it returns false. */
export async function traceBuild(
  context: BuildContext,
  onCheckpoint: (hash: CheckpointHash) => boolean,
): Promise<void> {
  const plan = planBuild(context.message, context.grid);
  using stepper = new BuildStepper(plan, context.engine);
  for (const checkpoint of iterateCheckpoints(plan)) {
    const progress = checkpoint.index / plan.lastCheckpoint;
    const field = await stepper.advanceTo(checkpoint.index, scaleProgress(context, progress, progress));
    if (!onCheckpoint({ checkpoint, fingerprint: await computeFingerprint(field.cells) })) break;
  }
}

/**
 * Ignores other lines, such as log output. Points and fingerprints are ASCII, so dropping every other byte reads a
 * program's output in any code page, and in the UTF-16 that PowerShell writes.
 */
export function parseExternalTrace(bytes: Uint8Array): Result<ExternalTrace> {
  const text = decodeText(bytes.filter((byte) => byte > 0 && byte < 0x80));
  if (!text.ok) return text;
  const fingerprints = new Map<string, string>();
  for (const [, rawName, fingerprint] of text.value.matchAll(TRACE_LINE_PATTERN)) {
    const name = rawName.toLowerCase().replace(/\b0+(?=\d)/g, '');
    if (fingerprints.has(name)) return createFailure('bad-trace', `The trace lists the point ${name} twice.`);
    fingerprints.set(name, fingerprint.toLowerCase());
  }
  if (fingerprints.size > 0) return createSuccess(fingerprints);
  return createFailure(
    'bad-trace',
    'The trace has no line with a point and a fingerprint; expected lines such as “1.0.0 3a7c5d14…”.',
  );
}
