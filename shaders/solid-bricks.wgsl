// Packs the cells into bricks, and finds the radius, in bricks, of the uniform cube around each.

@group(0) @binding(1) var<storage, read_write> packed: array<u32>;
// Three planes with one word per brick: its material, and its radius after expansion along zero, one and two axes.
@group(0) @binding(2) var<storage, read_write> summaries: array<u32>;
@group(0) @binding(3) var<storage, read> strips: array<u32>;
@group(0) @binding(4) var<storage, read> cells: array<u32>; // a byte each

override MAX_BRICK_RADIUS: u32;
const MIXED = 7u;

fn getBrickCounts() -> vec3u {
  return (vec3u(range.extents) + 3) / 4;
}

fn getBrickIndex(brick: vec3u, plane: u32) -> u32 {
  let counts = getBrickCounts();
  return brick.x + counts.x * (brick.y + counts.y * (brick.z + counts.z * plane));
}

// The clearances of four cells along x, a byte each.
fn readClearances(cell: vec3i) -> u32 {
  let strip = vec3i(cell.x / i32(STRIP_CELLS), cell.yz);
  let nearEdge = vec4u(
    strips[getStripIndex(strip, EDGE_PLANE + 1)],
    strips[getStripIndex(strip, EDGE_PLANE + 2)],
    strips[getStripIndex(strip, EDGE_PLANE + 3)],
    strips[getStripIndex(strip, EDGE_PLANE + 4)],
  );
  let clearBits = (~nearEdge >> vec4u(u32(cell.x) % STRIP_CELLS + HALO)) & vec4u(15);
  // The multiplication moves four adjacent bits to the low bits of four bytes.
  return dot((clearBits * 0x00204081) & vec4u(BYTE_LOW_BITS), vec4u(1));
}

@compute @workgroup_size(4, 4, 4)
fn packBricks(@builtin(global_invocation_id) id: vec3u) {
  let brick = vec3u(range.first) + id;
  if (any(brick >= vec3u(range.end))) {
    return;
  }
  let corner = vec3i(4 * brick);
  let material = readFourCells(corner) & 7;
  var differences = 0u;
  for (var word = 0u; word < 16; word++) {
    let cell = corner + vec3i(vec3u(0, word & 3, word >> 2));
    let row = readFourCells(cell);
    packed[16 * getBrickIndex(brick, 0) + word] = row | (readClearances(cell) << 3);
    differences |= row ^ (material * BYTE_LOW_BITS);
  }
  summaries[getBrickIndex(brick, 0)] = select(MIXED, material | (MAX_BRICK_RADIUS << 3), differences == 0);
}

// Erosion by a cube is separable, so each iteration handles one axis.
@compute @workgroup_size(4, 4, 4)
fn expandRadii(@builtin(global_invocation_id) id: vec3u) {
  let brick = vec3u(range.first) + id;
  if (any(brick >= vec3u(range.end))) {
    return;
  }
  let axis = u32(range.iteration);
  let axisMask = vec3u(vec3u(axis) == vec3u(0, 1, 2));
  let summary = summaries[getBrickIndex(brick, axis)];
  let material = summary & 7;
  var radius = summary >> 3;
  for (var offset = 1u; offset <= radius; offset++) {
    let before = summaries[getBrickIndex(brick - min(brick, offset * axisMask), axis)];
    let after = summaries[getBrickIndex(min(brick + offset * axisMask, getBrickCounts() - 1), axis)];
    let isUniform = (before & 7) == material && (after & 7) == material;
    radius = min(radius, max(offset - 1, select(0, min(before, after) >> 3, isUniform)));
  }
  if (axis < 2) {
    summaries[getBrickIndex(brick, axis + 1)] = material | (radius << 3);
  } else if (radius > 0) {
    for (var word = 0u; word < 16; word++) {
      packed[16 * getBrickIndex(brick, 0) + word] = (material | ((4 + radius) << 3)) * BYTE_LOW_BITS;
    }
  }
}
