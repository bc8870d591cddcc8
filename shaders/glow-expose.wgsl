// Applies exposure and polarity to marched radiance, so that changing them needs no new march. The buffer holds a small
// draft followed by the full-size image, which fills in from the top.

struct View {
  exposure: f32,
  inverted: f32,
  size: vec2f,
  draftSize: vec2f,
  refinedPixelCount: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> radiance: array<vec4f>;

fn exposePixel(index: u32) -> vec3f {
  let exposed = view.exposure * radiance[index].rgb;
  return saturate(select(exposed, 0.99 - exposed, view.inverted > 0));
}

fn readDraft(corner: vec2f) -> vec3f {
  let pixel = vec2u(clamp(corner, vec2f(0), view.draftSize - 1));
  return exposePixel(pixel.x + u32(view.draftSize.x) * pixel.y);
}

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let index = u32(pixel.x) + u32(view.size.x) * u32(pixel.y);
  if (index < u32(view.refinedPixelCount)) {
    return vec4f(exposePixel(u32(view.draftSize.x * view.draftSize.y) + index), 1);
  }
  let draftPoint = (pixel.xy - view.size / 2) * view.draftSize.y / view.size.y + view.draftSize / 2 - 0.5;
  let corner = floor(draftPoint);
  let weight = draftPoint - corner;
  let upper = mix(readDraft(corner), readDraft(corner + vec2f(1, 0)), weight.x);
  let lower = mix(readDraft(corner + vec2f(0, 1)), readDraft(corner + 1), weight.x);
  return vec4f(mix(upper, lower, weight.y), 1);
}
