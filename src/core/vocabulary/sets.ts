import { DEFAULT_VOCABULARY, type Vocabulary } from './vocabulary';

/** Keeps the default vocabulary's `opacity` and `liquid`. */
function deriveVocabulary(...materials: [name: string, colour: string, block: string][]): Vocabulary {
  return materials.map(([name, colour, block], index) => ({
    ...DEFAULT_VOCABULARY[index],
    name,
    colour,
    block: `minecraft:${block}`,
  }));
}

/** Each has a distinct lightness, so they are distinguishable without hue. */
const COLOUR_BLIND_SAFE = ['#f7fbff', '#2449c2', '#f5e15a', '#38946f', '#2b2b30', '#ff9552'];

export const VOCABULARY_SETS: Record<string, Vocabulary> = {
  Earth: DEFAULT_VOCABULARY,
  'Colour-blind safe': DEFAULT_VOCABULARY.map((material, index) => ({
    ...material,
    colour: COLOUR_BLIND_SAFE[index],
  })),
  Desert: deriveVocabulary(
    ['sky', '#f6dfb8', 'air'],
    ['oasis', '#1fa3a3', 'water'],
    ['salt', '#fbf6ea', 'calcite'],
    ['dune', '#dba45c', 'sandstone'],
    ['mesa', '#a4502e', 'terracotta'],
    ['turquoise', '#3fc6b0', 'oxidized_copper'],
  ),
  Arctic: deriveVocabulary(
    ['sky', '#33507a', 'air'],
    ['sea', '#14304d', 'water'],
    ['ice', '#9fd4ee', 'packed_ice'],
    ['snow', '#f2f6fa', 'snow_block'],
    ['slate', '#59636f', 'deepslate'],
    ['crystal', '#b48cf2', 'amethyst_block'],
  ),
  Volcanic: deriveVocabulary(
    ['smoke', '#c9a592', 'air'],
    ['lava', '#ff5a1f', 'lava'],
    ['sulphur', '#e3cf4a', 'end_stone'],
    ['ash', '#6b6466', 'tuff'],
    ['basalt', '#2e2b31', 'basalt'],
    ['emerald', '#22c079', 'emerald_block'],
  ),
};
