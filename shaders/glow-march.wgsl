// Traces one ray of glow.wgsl per pixel of a tile, and updates the pixel's running mean.

struct GlowParameters {
  right: vec3f,
  k: f32,
  up: vec3f,
  zoom: f32,
  ahead: vec3f,
  hue: f32,
  fold: vec3f,
  hueDrift: f32,
  offset: vec3f,
  depthSaturation: f32,
  pan: vec2f,
  inversionSaturation: f32,
}

// A range of the image's pixels, in row-major order.
struct Tile {
  imageSize: vec2u,
  first: u32,
  count: u32,
  // The index in `radiance` of the first pixel.
  bufferOffset: u32,
  // The number of samples that each pixel already has.
  sampleIndex: u32,
}

@group(0) @binding(0) var<uniform> knobs: GlowParameters;
@group(0) @binding(1) var<uniform> tile: Tile;
@group(0) @binding(2) var<storage, read_write> radiance: array<vec4f>;

// White at any exposure, yet too small to overflow in a mean.
const MAX_RADIANCE = vec3f(1e6);
// The R2 sequence starts at a pixel's centre, and covers it evenly for any sample count.
const R2 = vec2f(0.7548777, 0.5698403);

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= tile.count) {
    return;
  }
  let pixel = tile.first + id.x;
  let imageSize = vec2f(tile.imageSize);
  let corner = vec2f(vec2u(pixel % tile.imageSize.x, pixel / tile.imageSize.x));
  let subpixel = fract(0.5 + R2 * f32(tile.sampleIndex));
  let screenPoint = (corner - imageSize / 2 + subpixel) * vec2f(1, -1) / imageSize.y;
  let light = vec4f(clamp(lightAt(screenPoint), -MAX_RADIANCE, MAX_RADIANCE), 1);

  let mean = mix(radiance[tile.bufferOffset + id.x], light, 1 / f32(tile.sampleIndex + 1));
  radiance[tile.bufferOffset + id.x] = select(mean, light, tile.sampleIndex == 0);
}
