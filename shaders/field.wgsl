// Precedes each of the engine's shaders: the layout of a field, and the random draws.
// The two parities are in separate planes. A word holds eight cells of four bits: three for the material and, highest,
// one that is set in a clamped cell. A row's last word is padded with clamped empty cells.

struct Grid {
  width: u32,
  depth: u32,
  height: u32,
  wordsPerRow: u32,
}

@group(0) @binding(0) var<uniform> grid: Grid;

const CLAMPED = 8u;
const MATERIAL_BITS = 0x77777777u;

// All four bits of each clamped cell.
fn getClampMask(word: u32) -> u32 {
  return ((word & ~MATERIAL_BITS) >> 3) * 15;
}

// Rows are counted through all layers.
fn getParity(row: u32, x: u32) -> u32 {
  return (x + row / grid.depth + row % grid.depth) & 1;
}

fn getWordIndex(row: u32, x: u32) -> u32 {
  return row * grid.wordsPerRow + x / 16;
}

// `words` is the cell's word in each plane.
fn extractCell(words: vec2u, row: u32, x: u32) -> u32 {
  return (words[getParity(row, x)] >> (4 * ((x / 2) % 8))) & 15;
}

fn mix32(value: u32) -> u32 {
  var x = (value ^ (value >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

fn draw(seed: u32, index: u32, stream: u32) -> u32 {
  return mix32(mix32(index ^ seed ^ (stream * 0x9e3779b9u)) ^ (seed * 0x9e3779b1u)) >> 8;
}
