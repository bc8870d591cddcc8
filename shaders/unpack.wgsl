// Converts the field to one byte per cell, in index order. An invocation writes four bytes.

@group(0) @binding(1) var<storage, read_write> cells: array<u32>;
@group(0) @binding(2) var<storage, read> evens: array<u32>;
@group(0) @binding(3) var<storage, read> odds: array<u32>;

fn getMaterial(index: u32) -> u32 {
  let row = index / grid.width;
  let x = index % grid.width;
  let word = getWordIndex(row, x);
  return extractCell(vec2u(evens[word], odds[word]), row, x) & 7;
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&cells)) {
    return;
  }
  let index = 4 * id.x;
  cells[id.x] = getMaterial(index) | (getMaterial(index + 1) << 8) | (getMaterial(index + 2) << 16) | (getMaterial(index + 3) << 24);
}
