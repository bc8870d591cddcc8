// Shared by the passes that pack a solid. A packed cell is one byte: the material in three bits and, above them, its
// clearance.
//   r ≤ 4  every cell within r cells on all three axes has the same material
//   4 + r  so has every brick within r bricks of the cell's brick; a brick is 4³ cells
// Clearances do not depend on the vocabulary, the cuts or the hidden materials.

struct PackRange {
  // The strips or bricks to process, from `first` (inclusive) to `end` (exclusive).
  first: vec3f,
  // For a pass that is dispatched several times.
  iteration: f32,
  end: vec3f,
  // Of the whole field, in cells.
  extents: vec3f,
}

@group(0) @binding(0) var<uniform> range: PackRange;

const BYTE_LOW_BITS = 0x01010101u;
// A strip has one bit for each of 24 cells along x, and for a halo of four cells on each side.
const STRIP_CELLS = 24u;
const HALO = 4u;
// Strips are stored in eight planes: the three material bits, then the edges and their four dilations.
const EDGE_PLANE = 3u;

fn getStripIndex(strip: vec3i, plane: u32) -> u32 {
  let extents = vec3u(range.extents);
  let clamped = vec3u(clamp(strip, vec3i(), vec3i(extents) - 1));
  let stripsPerRow = (extents.x + STRIP_CELLS - 1) / STRIP_CELLS;
  return clamped.x + stripsPerRow * (clamped.y + extents.y * (clamped.z + extents.z * plane));
}

// Four cells along x. The width is even, so a pair never straddles two words. Out-of-range pairs are clamped.
fn readFourCells(cell: vec3i) -> u32 {
  let extents = vec3i(range.extents);
  let row = extents.x * (min(cell.y, extents.y - 1) + extents.y * min(cell.z, extents.z - 1));
  let pairs = vec2u(row + clamp(cell.x + vec2i(0, 2), vec2i(), vec2i(extents.x - 2)));
  let halves = (vec2u(cells[pairs.x >> 2], cells[pairs.y >> 2]) >> (8 * (pairs & vec2u(3)))) & vec2u(0xffff);
  return halves.x | (halves.y << 16);
}
