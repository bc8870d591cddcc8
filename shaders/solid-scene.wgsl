// The uniforms, helpers and entry point that the solid's tracers share. Coordinates are the field's: z is up.

// `invisible`, `opaque` and `liquids` are bit masks of materials.
struct Scene {
  // Linear colour, and opacity.
  materials: array<vec4f, 6>,
  eye: vec3f,
  // A ray's origin moves by `orthoScale`, and its direction by `perspectiveScale`, per unit of screen position.
  orthoScale: f32,
  forward: vec3f,
  perspectiveScale: f32,
  right: vec3f,
  maxExtent: f32,
  down: vec3f,
  // In a repeating world, the distance at which fog is complete.
  viewDistance: f32,
  // The box inside the cutting planes is from `low` (inclusive) to `high` (exclusive).
  low: vec3f,
  invisible: f32,
  high: vec3f,
  opaque: f32,
  sun: vec3f,
  liquids: f32,
  outlinedCell: vec3f,
  // The number of a mark, or 0.
  selectedMark: f32,
  highlightsAllMarks: f32,
  // Sample 0 is the draft. Samples from 1 are averaged.
  sampleIndex: f32,
  imageSize: vec2f,
  firstRow: f32,
  endRow: f32,
  extents: vec3f,
  // See computeXrayEmissions.
  emissions: array<vec4f, 42>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
// Linear and premultiplied.
@group(0) @binding(1) var<storage, read_write> radiance: array<vec4f>;
@group(0) @binding(2) var<storage, read> packed: array<u32>; // see solid-cells.wgsl
@group(0) @binding(3) var<storage, read> clamps: array<u32>; // two bytes each

// A software adapter executes both branches of an `if`, so these are pipeline constants.
override IS_REFINING: bool;
override IS_REPEATING: bool;
override HAS_HIGHLIGHTS: bool;

const OUTSIDE = 7u;
const ALL_MATERIALS = 63u;
const TAU = 6.2831853;
const MARK_COLOUR = vec3f(1, 0.06, 0.42);

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

fn hasMaterial(materials: u32, material: u32) -> bool {
  return ((materials >> material) & 1) != 0;
}

fn readPackedCell(cell: vec3i) -> u32 {
  let brickCounts = (vec2u(scene.extents.xy) + 3) >> vec2u(2);
  let brick = vec3u(cell) >> vec3u(2);
  let localCell = vec3u(cell) & vec3u(3);
  let word = 16 * (brick.x + brickCounts.x * (brick.y + brickCounts.y * brick.z)) + localCell.y + 4 * localCell.z;
  return (packed[word] >> (8 * localCell.x)) & 255;
}

fn isInsideCuts(cell: vec3i) -> bool {
  return all((vec3f(cell) >= scene.low) & (vec3f(cell) < scene.high));
}

fn clampToCuts(point: vec3f) -> vec3i {
  return vec3i(clamp(point, scene.low, scene.high - 0.5));
}

// The strength, from 0 to 1, of the highlight of the mark that clamps a cell.
fn getHighlight(cell: vec3i) -> f32 {
  let extents = vec3i(scene.extents);
  let index = u32(cell.x + extents.x * (cell.y + extents.y * cell.z));
  let mark = f32((clamps[index / 2] >> (16 * (index % 2))) & 0xffff);
  let unselected = scene.highlightsAllMarks * select(1, 0.4, scene.selectedMark > 0);
  return select(select(unselected, 1, mark == scene.selectedMark), 0, mark == 0);
}

// The distances along a ray to the near and the far cutting plane of each axis.
fn intersectNearCuts(ray: Ray) -> vec3f {
  return (select(scene.high, scene.low, ray.direction > vec3f()) - ray.origin) / ray.direction;
}

fn intersectFarCuts(ray: Ray) -> vec3f {
  return (select(scene.low, scene.high, ray.direction > vec3f()) - ray.origin) / ray.direction;
}

fn getMinComponent(values: vec3f) -> f32 {
  return min(values.x, min(values.y, values.z));
}

fn getMaxComponent(values: vec3f) -> f32 {
  return max(values.x, max(values.y, values.z));
}

// The direction's components are divisors, so none may be zero.
fn createRay(origin: vec3f, heading: vec3f) -> Ray {
  let direction = normalize(heading);
  return Ray(origin, select(direction, vec3f(1e-6), abs(direction) < vec3f(1e-6)));
}

// Two numbers from 0 to 1, with low discrepancy both over a pixel's samples and over neighbouring pixels.
fn getRandomPair(pixel: vec2f) -> vec2f {
  let offsets = vec2f(dot(pixel, vec2f(0.618034, 0.2928932)), dot(pixel, vec2f(0.2360680, 0.5857864)));
  return fract(fract(offsets) + scene.sampleIndex * vec2f(0.7548777, 0.5698403));
}

// Each tracer defines `traceRay`.
@compute @workgroup_size(8, 8)
fn main(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  // Threads of one SIMD group get a square of pixels, whose rays are coherent.
  let localPixel = vec2u((thread & 1) | ((thread >> 1) & 6), ((thread >> 1) & 1) | ((thread >> 3) & 6));
  let pixel = vec2f(8 * group.xy + localPixel) + vec2f(0, scene.firstRow);
  if (pixel.x >= scene.imageSize.x || pixel.y >= scene.endRow) {
    return;
  }
  let samplePoint = pixel + fract(0.5 + scene.sampleIndex * vec2f(0.618034, 0.4142136));
  let screenPoint = (2 * samplePoint - scene.imageSize) / min(scene.imageSize.x, scene.imageSize.y);
  let lateral = screenPoint.x * scene.right + screenPoint.y * scene.down;
  var light = traceRay(createRay(scene.eye + scene.orthoScale * lateral, scene.forward + scene.perspectiveScale * lateral), getRandomPair(pixel));
  let index = u32(pixel.x) + u32(scene.imageSize.x) * u32(pixel.y);
  if (IS_REFINING) {
    light = mix(radiance[index], light, 1 / scene.sampleIndex);
  }
  radiance[index] = light;
}
