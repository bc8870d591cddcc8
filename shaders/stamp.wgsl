// Writes clamped cells over the field. An invocation applies one patch, and no two patches have the same word.

struct Patch {
  // 2 × the word's index + its parity.
  address: u32,
  // Only its clamped cells are written.
  word: u32,
}

@group(0) @binding(1) var<storage, read> patches: array<Patch>;
@group(0) @binding(2) var<storage, read_write> evens: array<u32>;
@group(0) @binding(3) var<storage, read_write> odds: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&patches)) {
    return;
  }
  let index = patches[id.x].address / 2;
  let word = patches[id.x].word;
  // Keeps the grid in the automatic layout, so that every shader binds it at 0.
  _ = grid.width;
  if (patches[id.x].address % 2 == 0) {
    evens[index] = (evens[index] & ~getClampMask(word)) | word;
  } else {
    odds[index] = (odds[index] & ~getClampMask(word)) | word;
  }
}
