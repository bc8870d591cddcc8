// Removes isolated cells, which float in the air of a solid. For display and exports only; fingerprints never use it.
import { MATERIAL_COUNT } from '#core/message/model';
import type { Field } from './field';
import { findNeighbours } from './grid';

/** Replaces an isolated cell in `voters`. */
const ISOLATED = MATERIAL_COUNT;

/**
 * A copy of the cells in which each free cell with no neighbour of its own material takes the majority material of its
 * neighbours (the lowest on a tie). Isolated cells do not vote, so a checkerboard is unchanged.
 */
export function removeIsolatedCells(field: Field): Uint8Array<ArrayBuffer> {
  const { cells, clamps, width } = field;
  const neighbours = new Int32Array(6);
  const voters = cells.slice();
  for (let rowStart = 0; rowStart < cells.length; rowStart += width) {
    for (let index = rowStart; index < rowStart + width; index++) {
      // Fast path: nearly every cell equals its left neighbour.
      if ((index > rowStart && cells[index] === cells[index - 1]) || clamps[index] !== 0) continue;
      let remaining = findNeighbours(field, index, neighbours);
      while (remaining > 0 && cells[neighbours[remaining - 1]] !== cells[index]) remaining--;
      if (remaining === 0) voters[index] = ISOLATED;
    }
  }

  const result = cells.slice();
  const votes = new Uint8Array(ISOLATED + 1);
  for (let index = voters.indexOf(ISOLATED); index >= 0; index = voters.indexOf(ISOLATED, index + 1)) {
    const neighbourCount = findNeighbours(field, index, neighbours);
    votes.fill(0);
    for (let i = 0; i < neighbourCount; i++) votes[voters[neighbours[i]]]++;
    // The cell's own material has no votes, so any material with a vote replaces it.
    for (let material = 0; material < MATERIAL_COUNT; material++) {
      if (votes[material] > votes[result[index]]) result[index] = material;
    }
  }
  return result;
}
