// Converts between user units and the raw integers of a message.
import { roundAndClamp } from '#core/util/round-and-clamp';

/** A value in user units is `zero + raw ÷ stepsPerUnit`. */
export interface Unit {
  readonly bitCount: number;
  readonly zero: number;
  readonly stepsPerUnit: number;
  /** The range of the raw integer, inclusive. */
  readonly min: number;
  readonly max: number;
}

export function createUnit(bitCount: number, { isSigned = false, stepsPerUnit = 1, zero = 0 } = {}): Unit {
  const min = isSigned ? -(2 ** (bitCount - 1)) : 0;
  return { bitCount, zero, stepsPerUnit, min, max: min + 2 ** bitCount - 1 };
}

/** The units that several fields share, or that the studio's controls use. */
export const UNITS = {
  strength: createUnit(8, { isSigned: true, stepsPerUnit: 64 }),
  grain: createUnit(8, { stepsPerUnit: 255 / 1.9, zero: 0.3 }),
  budget: createUnit(8),
  radius: createUnit(6, { stepsPerUnit: 1024 }),
  height: createUnit(3, { stepsPerUnit: 8 }),
  position: createUnit(12, { stepsPerUnit: 4095 }),
  seed: createUnit(32),
};

export function toRaw({ zero, stepsPerUnit }: Unit, value: number): number {
  // Adding 0 turns −0 into 0.
  return Math.round((value - zero) * stepsPerUnit) + 0;
}

export function clampRaw(unit: Unit, raw: number): number {
  return roundAndClamp(raw, unit.min, unit.max);
}

export function toNearestRaw(unit: Unit, value: number): number {
  return clampRaw(unit, toRaw(unit, value));
}

/** The shortest decimal that converts back to `raw`. Eighths stay exact, because 0.1 for ⅛ would mislead. */
export function toUserValue(unit: Unit, raw: number): number {
  const exact = unit.zero + raw / unit.stepsPerUnit;
  if (unit.stepsPerUnit <= 8) return exact;
  for (let scale = 100; ; scale *= 10) {
    const rounded = Math.round(exact * scale) / scale;
    if (toRaw(unit, rounded) === raw) return rounded;
  }
}

/** "0.3 to 2.2", in user units. */
export function formatUnitRange(unit: Unit): string {
  return `${toUserValue(unit, unit.min)} to ${toUserValue(unit, unit.max)}`;
}
