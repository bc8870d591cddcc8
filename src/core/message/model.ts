// The decoded form of a message. field-table.ts defines the bits of each property.

/** Oldest first. */
export const VERSIONS = [0xc5, 0xc6, 0xc7] as const;
export type Version = (typeof VERSIONS)[number];
/** The version of source text that names none, and the one to which older messages are converted. */
export const DEFAULT_VERSION: Version = 0xc7;

export const MATERIAL_COUNT = 6;
export const EMPTY = 0;
/** The limit on the stages of a message, and on the marks of a stage. */
export const MAX_SECTION_COUNT = 255;
export const MAX_BEND_COUNT = 31;

/** The pairs of materials that a stage's six affinity bytes belong to, in order. */
export const AFFINITY_PAIRS = [
  [1, 2],
  [3, 4],
  [4, 5],
  [0, 3],
  [0, 1],
  [2, 3],
] as const;

/** The stage properties that are arrays of six signed bytes. */
export const STAGE_ARRAY_KEYS = ['abundance', 'gravity', 'affinity'] as const;
export type StageArrayKey = (typeof STAGE_ARRAY_KEYS)[number];

export const MARK_KINDS = ['dot', 'path'] as const;
export type MarkKind = (typeof MARK_KINDS)[number];

export const Anchor = { wholeColumn: 0, underSurface: 1, upFromFloor: 2, aboveSurface: 3 } as const;
export const ANCHOR_NAMES = ['whole column', 'under the surface', 'up from the floor', 'above the surface'];

/** In 4095ths of the width. */
export interface Position {
  readonly x: number;
  readonly y: number;
}

/** Values are raw, unused bits included, so that encoding reproduces the bytes. */
export interface Mark {
  readonly kind: MarkKind;
  /** In 1024ths of the width. */
  readonly radius: number;
  /** 0–7. A value above 5 stamps material 5. */
  readonly material: number;
  /** A dot's five unused bits; 0 in a path. */
  readonly spare: number;
  readonly anchor: number;
  /** In eighths of the height, as is the thickness. */
  readonly start: number;
  readonly thickness: number;
  readonly positions: readonly Position[];
}

export type Depth = Pick<Mark, 'anchor' | 'start' | 'thickness'>;
export const NO_DEPTH: Depth = { anchor: Anchor.wholeColumn, start: 0, thickness: 0 };

export interface Stage {
  /** In 64ths, as are gravity and affinity. */
  readonly abundance: readonly number[];
  readonly gravity: readonly number[];
  readonly affinity: readonly number[];
  readonly grain: number;
  /** Null before 0xC7. */
  readonly budget: number | null;
  readonly marks: readonly Mark[];
}

export interface Message {
  readonly version: Version;
  readonly seed: number;
  readonly stages: readonly Stage[];
}

/** A field that the message's version lacks keeps its value from here. This also fixes the order of the keys. */
export function createBlankStage(marks: readonly Mark[]): Stage {
  return { abundance: [], gravity: [], affinity: [], grain: 0, budget: null, marks };
}

/** As `createBlankStage`, also for a field that the mark's kind lacks. */
export function createBlankMark(kind: MarkKind, positions: readonly Position[]): Mark {
  return { kind, radius: 0, material: 0, spare: 0, anchor: 0, start: 0, thickness: 0, positions };
}

export function isVersion(byte: number | undefined): byte is Version {
  return VERSIONS.some((version) => version === byte);
}

export function getStampedMaterial(material: number): number {
  return Math.min(material, MATERIAL_COUNT - 1);
}

export function decodeGrain(grainByte: number): number {
  return 0.3 + (1.9 * grainByte) / 255;
}

/** Whether the grain is above the mixing window, so that the field does not reach equilibrium. */
export function isFrozen(grainByte: number): boolean {
  return grainByte >= 108;
}
