// Traverses the packed cells along a ray, using their clearances to cross uniform regions in few steps.

// Space is mirrored so that the direction is positive on every axis. Cell c becomes ~c, which keeps bricks aligned.
struct Traversal {
  mirror: vec3i,
  origin: vec3f,
  direction: vec3f,
  cell: vec3i,
  // The last cell before the far cuts.
  last: vec3i,
  // The axis along which `cell` was entered, as a unit vector, and the ray's length there.
  axis: vec3i,
  length: f32,
  material: u32,
}

fn getFirstAxis(matches: vec3<bool>) -> vec3i {
  return vec3i(vec3(matches.x, matches.y & !matches.x, !(matches.x | matches.y)));
}

// Wraps x and y, which must be within one period of the block.
fn wrapCell(cell: vec3i) -> vec3i {
  let period = vec3i(scene.extents) * vec3i(1, 1, 0);
  return select(cell, cell + period * (vec3i(cell < vec3i()) - vec3i(cell >= period)), IS_REPEATING);
}

// Starts where the ray enters the cut box. `material` is OUTSIDE if it misses the box, and otherwise not yet read.
fn beginTraversal(ray: Ray) -> Traversal {
  let wrapMargin = vec3f(1e9, 1e9, 0) * f32(IS_REPEATING);
  let entries = intersectNearCuts(ray) - wrapMargin;
  let length = max(0, getMaxComponent(entries));
  let start = ray.origin + length * ray.direction;
  let shift = select(vec3f(), vec3f(floor(start.xy / scene.extents.xy) * scene.extents.xy, 0), IS_REPEATING);
  let cell = clampToCuts(start - shift);
  let mirror = -vec3i(ray.direction < vec3f());
  let last = max(vec3i(scene.low) ^ mirror, vec3i(scene.high - 1) ^ mirror);
  let material = select(0, OUTSIDE, length >= getMinComponent(intersectFarCuts(ray) + wrapMargin));
  let origin = (ray.origin - shift) * sign(ray.direction);
  return Traversal(mirror, origin, abs(ray.direction), cell ^ mirror, last, vec3i(), length, material);
}

// `values` must be integral. After the addition they are the float's low bits, which avoids a conversion's range
// checks.
fn toIntegers(values: vec3f) -> vec3i {
  return bitcast<vec3i>(values + 0x1.8p23f) - 0x4b400000;
}

fn getCell(traversal: Traversal) -> vec3i {
  return traversal.cell ^ traversal.mirror;
}

fn getNormal(traversal: Traversal) -> vec3i {
  return -traversal.axis * (traversal.mirror | vec3i(1));
}

// Advances to the first cell whose material is not in the mask `passable`, or to OUTSIDE. Every step advances at least
// one cell, so it terminates. A step may skip half the distance travelled, up to `maxSkip` cells, without reading them.
fn advanceTraversal(traversal: ptr<function, Traversal>, passable: u32, maxDistance: f32, maxSkip: f32) {
  let direction = traversal.direction;
  let inverse = 1 / direction;
  let mirror = traversal.mirror;
  let last = vec3f(traversal.last);
  let ends = (last + 1 - traversal.origin) * inverse;
  let end = min(maxDistance, select(getMinComponent(ends), ends.z, IS_REPEATING));
  // A software adapter is much faster with floats than with integers, and with the loop's condition at its end.
  var origin = traversal.origin;
  var cell = vec3f(traversal.cell);
  var length = traversal.length;
  var packedCell = select(readPackedCell(getCell(*traversal)), OUTSIDE, traversal.material == OUTSIDE);
  if (hasMaterial(passable, packedCell & 7)) {
    loop {
      let clearance = f32(i32(packedCell >> 3));
      let cellBound = cell + max(clearance, floor(min(0.5 * length, maxSkip))) + 1;
      var bound = select(cellBound, 4 * (floor(cell * 0.25) + clearance - 3), clearance > 4);
      if (IS_REPEATING) {
        bound = min(bound, last + 1);
      }
      let exits = (bound - origin) * inverse;
      length = getMinComponent(exits);
      cell = select(clamp(floor(origin + length * direction), cell, last), bound, exits == vec3f(length));
      if (IS_REPEATING) {
        let wrapShift = select(vec3f(), vec3f(scene.extents.xy, 0), cell > last);
        cell -= wrapShift;
        origin -= wrapShift;
      }
      packedCell = select(readPackedCell(toIntegers(cell) ^ mirror), OUTSIDE, length >= end);
      continuing {
        break if !hasMaterial(passable, packedCell & 7);
      }
    }
  }
  let entries = (cell - origin) * inverse;
  let axis = getFirstAxis(entries == vec3f(getMaxComponent(entries)));
  *traversal =
    Traversal(mirror, origin, direction, toIntegers(cell), traversal.last, axis, min(length, end), packedCell & 7);
}

// Stops at the first opaque cell. Above 64³ the draft skips cells, or isolated cells in the air would dominate its
// cost. It can then miss a thin wall, so refining samples never skip.
fn findOpaqueCell(ray: Ray, maxDistance: f32) -> Traversal {
  var traversal = beginTraversal(ray);
  let maxSkip = select(scene.maxExtent / 32 - 2, 0, IS_REPEATING || IS_REFINING);
  advanceTraversal(&traversal, ALL_MATERIALS ^ u32(scene.opaque), maxDistance, maxSkip);
  return traversal;
}
