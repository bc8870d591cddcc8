// The names and appearance of the six materials. A vocabulary is stored with a message, never in its bytes.
import { EMPTY } from '#core/message/model';

export interface Material {
  name: string;
  /** `#rrggbb` */
  colour: string;
  /** 0 is invisible in a solid and never collides. A flat world shows every material's colour. */
  opacity: number;
  liquid: boolean;
  /** A Minecraft block. */
  block: string;
}

export type Vocabulary = Material[];

export const DEFAULT_VOCABULARY: Vocabulary = [
  { name: 'air', colour: '#b4d6ee', opacity: 0, liquid: false, block: 'minecraft:air' },
  { name: 'water', colour: '#2a6fc0', opacity: 0.6, liquid: true, block: 'minecraft:water' },
  { name: 'sand', colour: '#e2cc8e', opacity: 1, liquid: false, block: 'minecraft:sandstone' },
  { name: 'soil', colour: '#608c40', opacity: 1, liquid: false, block: 'minecraft:moss_block' },
  { name: 'rock', colour: '#70727a', opacity: 1, liquid: false, block: 'minecraft:stone' },
  { name: 'ore', colour: '#e8962c', opacity: 1, liquid: false, block: 'minecraft:gold_ore' },
];

/** Whether a material is present as terrain, solid or liquid. One of opacity 0 counts as empty space. */
export function isVisibleMatter(vocabulary: Vocabulary, material: number): boolean {
  return material !== EMPTY && vocabulary[material].opacity > 0;
}

/** Whether a material collides, in play and in every export. */
export function isSolidMatter(vocabulary: Vocabulary, material: number): boolean {
  return isVisibleMatter(vocabulary, material) && !vocabulary[material].liquid;
}

export function getMaterialNames(vocabulary: Vocabulary): string[] {
  return vocabulary.map(({ name }) => name);
}

/** Red, green and blue, 0–255. */
export function getMaterialRgb({ colour }: Pick<Material, 'colour'>): [number, number, number] {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

/** The opacity, 0–255. */
export function getMaterialAlpha({ opacity }: Material): number {
  return Math.round(255 * opacity);
}
