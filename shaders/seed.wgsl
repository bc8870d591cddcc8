// Seeds the field. An invocation writes one word of each plane.

@group(0) @binding(1) var<storage, read> seed: u32;
@group(0) @binding(2) var<storage, read_write> evens: array<u32>;
@group(0) @binding(3) var<storage, read_write> odds: array<u32>;

const SEEDING_STREAM = 0xffffffffu;

fn seedCell(row: u32, x: u32) -> u32 {
  return select(CLAMPED, (6 * draw(seed, row * grid.width + x, SEEDING_STREAM)) >> 24, x < grid.width);
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = id.x;
  if (word >= arrayLength(&evens)) {
    return;
  }
  let row = word / grid.wordsPerRow;
  let firstEven = getParity(row, 0);
  var packed = vec2u();
  for (var cell = 0u; cell < 8; cell++) {
    let x = 16 * (word % grid.wordsPerRow) + 2 * cell;
    packed |= vec2u(seedCell(row, x + firstEven), seedCell(row, x + 1 - firstEven)) << vec2u(4 * cell);
  }
  evens[word] = packed.x;
  odds[word] = packed.y;
}
