// Finds the cells that have another material within one, two, three and four cells, one strip per invocation.

@group(0) @binding(1) var<storage, read_write> strips: array<u32>;
@group(0) @binding(2) var<storage, read> cells: array<u32>; // a byte each

@compute @workgroup_size(4, 4, 4)
fn splitBitPlanes(@builtin(global_invocation_id) id: vec3u) {
  let strip = vec3i(range.first) + vec3i(id);
  if (any(strip >= vec3i(range.end))) {
    return;
  }
  var bits = vec3u();
  for (var bitOffset = 0u; bitOffset < 32; bitOffset += 4) {
    let row = readFourCells(vec3i(strip.x * i32(STRIP_CELLS) + i32(bitOffset) - i32(HALO), strip.yz));
    // The multiplication gathers the low bits of four bytes into one nibble.
    let nibbles = ((vec3u(row, row >> 1, row >> 2) & vec3u(BYTE_LOW_BITS)) * 0x10204080) & vec3u(0xf0000000);
    bits = (bits >> vec3u(4)) | nibbles;
  }
  strips[getStripIndex(strip, 0)] = bits.x;
  strips[getStripIndex(strip, 1)] = bits.y;
  strips[getStripIndex(strip, 2)] = bits.z;
}

// The strips at the corners of a square in the yz plane.
fn readSquare(strip: vec3i, low: i32, high: i32, plane: u32) -> vec4u {
  return vec4u(
    strips[getStripIndex(strip + vec3i(0, low, low), plane)],
    strips[getStripIndex(strip + vec3i(0, high, low), plane)],
    strips[getStripIndex(strip + vec3i(0, low, high), plane)],
    strips[getStripIndex(strip + vec3i(0, high, high), plane)],
  );
}

fn combineBits(square: vec4u) -> u32 {
  return square.x | square.y | square.z | square.w;
}

// An edge is a block of 2³ cells with more than one material. Its bit is that of its lowest cell.
@compute @workgroup_size(4, 4, 4)
fn findEdges(@builtin(global_invocation_id) id: vec3u) {
  let strip = vec3i(range.first) + vec3i(id);
  if (any(strip >= vec3i(range.end))) {
    return;
  }
  var edges = 0u;
  for (var plane = 0u; plane < EDGE_PLANE; plane++) {
    let square = readSquare(strip, 0, 1, plane);
    edges |= combineBits((square ^ square.xxxx) | ((square >> vec4u(1)) ^ square.xxxx));
  }
  strips[getStripIndex(strip, EDGE_PLANE)] = edges;
}

// Iteration r flags the cells that have another material within r + 1 cells.
@compute @workgroup_size(4, 4, 4)
fn dilateEdges(@builtin(global_invocation_id) id: vec3u) {
  let strip = vec3i(range.first) + vec3i(id);
  if (any(strip >= vec3i(range.end))) {
    return;
  }
  let iteration = u32(range.iteration);
  let forwardOffset = min(iteration, 1);
  let nearEdge = combineBits(readSquare(strip, -1, i32(forwardOffset), EDGE_PLANE + iteration));
  strips[getStripIndex(strip, EDGE_PLANE + iteration + 1)] = (nearEdge << 1) | (nearEdge >> forwardOffset);
}
