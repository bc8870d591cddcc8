// Normalizes a material's Minecraft block to the syntax that a schematic requires.

const BLOCK_PATTERN = /^(?:([a-z0-9_.-]+):)?([a-z_][a-z0-9_./-]*)(?:\[(.*)\])?$/;
const STATE_PATTERN = /^[a-z0-9_]+=[a-z0-9_-]+$/;

/**
 * `minecraft:oak_log[axis=y]` for `Oak Log [axis = y]`, with the states sorted so that the result is canonical.
 * Null if the syntax is invalid. Does not check that the game has such a block.
 */
export function normalizeBlockState(input: string): string | null {
  const normalized = input
    .trim()
    .toLowerCase()
    .replace(/\s*([:[\]=,])\s*/g, '$1')
    .replace(/\s+/g, '_');
  const match = BLOCK_PATTERN.exec(normalized);
  if (!match) return null;
  const [, namespace = 'minecraft', name, stateList] = match;
  const states = stateList ? stateList.split(',').sort() : [];
  const keys = new Set(states.map((state) => state.split('=')[0]));
  if (keys.size < states.length || !states.every((state) => STATE_PATTERN.test(state))) return null;
  return `${namespace}:${name}${states.length > 0 ? `[${states.join(',')}]` : ''}`;
}
