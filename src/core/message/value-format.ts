// Formats the raw values of fields in user units.
import { decodeGrain, isFrozen, getStampedMaterial, type Version } from './model';
import { formatHexByte } from './text';
import { joinAlternatives } from '#core/util/strings';

export function formatVersionByte(byte: number): string {
  return `0x${formatHexByte(byte)}`;
}

/** Newest first, as in "0xC7, 0xC6 or 0xC5". */
export function formatVersionList(versions: readonly Version[]): string {
  return joinAlternatives(versions.toReversed().map(formatVersionByte));
}

export function formatSeed(seed: number): string {
  return `0x${seed.toString(16).toUpperCase().padStart(8, '0')}`;
}

/** `raw` is in 64ths. */
export function formatStrength(raw: number, positiveEffect: string, negativeEffect: string): string {
  if (raw === 0) return '0';
  const magnitude = (Math.abs(raw) / 64).toFixed(3);
  return raw > 0 ? `+${magnitude}, ${positiveEffect}` : `−${magnitude}, ${negativeEffect}`;
}

export function formatGrainByte(grainByte: number): string {
  return `${decodeGrain(grainByte).toFixed(2)}, ${isFrozen(grainByte) ? 'frozen' : 'sampled'}`;
}

export function formatMarkMaterial(raw: number, names: readonly string[]): string {
  const material = getStampedMaterial(raw);
  return material === raw ? names[raw] : `${names[material]} (read as ${material})`;
}

export function formatCoordinate(raw: number): string {
  return (raw / 4095).toFixed(4);
}
