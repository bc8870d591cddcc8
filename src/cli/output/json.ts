// The published keys of `--json` output. Each is written out, so that renaming an internal property cannot change it.
// Stored documents (saved worlds, batch and drift reports) are printed in their stored format.
import type { InputError } from '#core/input/result';
import type { Difference } from '#core/message/diff';
import type { BitField } from '#core/message/bit-fields';
import type { MessageNotice } from '#core/message/notices';
import type { ConformanceResult } from '#core/receiver/conformance';
import type { FieldComparison } from '#core/receiver/diagnostics/compare';
import type { Explanation, UpdateExplanation } from '#core/receiver/diagnostics/explain';
import type { MarkCoverage } from '#core/receiver/diagnostics/mark-coverage';
import type { KnownFault } from '#core/receiver/diagnostics/known-faults';
import type { WorldReport } from '#core/receiver/report';
import type { WorldSummary } from '#core/world/summary';
import type { LibraryListing } from '#main/library/catalog';

export function toErrorJson(error: InputError): object {
  return { code: error.code, offset: error.offset, message: error.message };
}

export function toBitFieldJson(field: BitField): object {
  return {
    path: field.path,
    label: field.label,
    group: field.group,
    offset: field.offset,
    length: field.length,
    bit: field.bit,
    width: field.width,
    raw: field.raw,
    meaning: field.meaning,
  };
}

export function toWarningJson(warning: MessageNotice): object {
  return {
    code: warning.code,
    stage: warning.stage,
    mark: warning.mark,
    offset: warning.offset,
    message: warning.message,
  };
}

export function toDifferenceJson(difference: Difference): object {
  return {
    change: difference.change,
    path: difference.path,
    place: difference.place,
    before: difference.before,
    after: difference.after,
  };
}

export function toBuildReportJson(report: WorldReport): object {
  return {
    fingerprint: report.fingerprint,
    counts: report.counts,
    sweeps: report.sweeps,
    updates: report.updates,
    frozen: report.frozen,
    stages: report.stages.map((stage) => ({ sweeps: stage.sweeps, frozen: stage.frozen })),
    marks: report.marks.map((survival) => ({
      stage: survival.stage,
      mark: survival.mark,
      material: survival.material,
      stamped: survival.stamped,
      kept: survival.kept,
      held: survival.held,
    })),
  };
}

export function toCheckResultJson(result: ConformanceResult): object {
  return {
    name: result.name,
    mismatches: result.mismatches.map((mismatch) => ({
      what: mismatch.what,
      expected: mismatch.expected,
      found: mismatch.found,
    })),
  };
}

export function toKnownFaultJson(fault: KnownFault): object {
  return { code: fault.code, message: fault.message };
}

export function toFieldComparisonJson(comparison: FieldComparison): object {
  const { first } = comparison;
  return {
    cells: comparison.cells,
    differing: comparison.differing,
    first: first && { cell: first.cell, index: first.index, ours: first.ours, theirs: first.theirs },
    marks: comparison.marks.map((position) => ({ stage: position.stage, mark: position.mark })),
    whole: comparison.whole,
    clues: comparison.clues,
    slips: comparison.slips.map(toKnownFaultJson),
  };
}

function toMarkCoverageJson(coverage: MarkCoverage): object {
  return {
    mark: coverage.mark,
    bends: coverage.bends,
    nearest: coverage.nearest,
    distanceSquared: coverage.distanceSquared,
    radiusSquared: coverage.radiusSquared,
    depth: coverage.depth && { from: coverage.depth.from, to: coverage.depth.to },
    covers: coverage.covers,
  };
}

function toCellUpdateJson(update: UpdateExplanation): object {
  return {
    point: update.point,
    t: update.t,
    epoch: update.epoch,
    level: update.level,
    coldness: update.coldness,
    stream: update.stream,
    up: update.up,
    neighbours: update.neighbours.map((neighbour) => ({
      cell: neighbour.cell,
      material: neighbour.material,
    })),
    materials: update.materials.map((candidate) => ({
      abundance: candidate.abundance,
      gravity: candidate.gravity,
      bonds: candidate.bonds,
      score: candidate.score,
      k: candidate.k,
      weight: candidate.weight,
      sum: candidate.sum,
    })),
    draw: update.draw,
    total: update.total,
    target: update.target,
  };
}

export function toExplanationJson(explanation: Explanation): object {
  const common = {
    cell: explanation.cell,
    index: explanation.index,
    outcome: explanation.outcome,
    surface: explanation.surface,
    reaches: explanation.reaches?.map(toMarkCoverageJson) ?? null,
    by: explanation.by,
  };
  if (explanation.by === 'update') return { ...common, ...toCellUpdateJson(explanation) };
  if (explanation.by === 'mark') return { ...common, stage: explanation.stage, mark: explanation.mark };
  return {
    ...common,
    s0: explanation.s0,
    s1: explanation.s1,
    stream: explanation.stream,
    draw: explanation.draw,
  };
}

export function toWorldSummaryJson(summary: WorldSummary): object {
  return {
    file: summary.file,
    hash: summary.hash,
    id: summary.id,
    name: summary.name,
    notes: summary.notes,
    tags: summary.tags,
    created: summary.created,
    changed: summary.changed,
    message: summary.message,
    vocabulary: summary.vocabulary,
    revisions: summary.revisions,
    glowLink: summary.glowLink,
  };
}

export function toFileErrorJson(fileError: LibraryListing['problems'][number]): object {
  return { file: fileError.file, error: toErrorJson(fileError.error) };
}
