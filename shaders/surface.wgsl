// The surface of a solid, as in core/receiver/surface.ts. An invocation scans two columns, and writes 16 bits for each.

@group(0) @binding(1) var<storage, read_write> surface: array<u32>;
@group(0) @binding(2) var<storage, read> evens: array<u32>;
@group(0) @binding(3) var<storage, read> odds: array<u32>;

fn findSurface(column: u32) -> u32 {
  let x = column % grid.width;
  var sum = 0;
  var maxSum = 0;
  var height = 0u;
  for (var z = 0u; z < grid.height; z++) {
    let row = z * grid.depth + column / grid.width;
    let word = getWordIndex(row, x);
    let cell = extractCell(vec2u(evens[word], odds[word]), row, x);
    // Matter counts 1, a free empty cell −1, and a clamped empty cell 0.
    sum += i32((cell & 7) != 0) - i32(cell == 0);
    if (sum > maxSum) {
      maxSum = sum;
      height = z + 1;
    }
  }
  return height;
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&surface)) {
    surface[id.x] = findSurface(2 * id.x) | (findSurface(2 * id.x + 1) << 16);
  }
}
