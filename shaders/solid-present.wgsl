// Tone-maps the traced radiance and composites it over a backdrop.

struct View {
  // The backdrop at the image's centre and corners, linear and premultiplied.
  centre: vec4f,
  corners: vec4f,
  imageSize: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> radiance: array<vec4f>;

// Values up to this are unchanged, and higher ones approach 1.
const KNEE = 0.55;

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let traced = radiance[u32(pixel.x) + u32(view.imageSize.x) * u32(pixel.y)];
  let centreOffset = pixel.xy / view.imageSize - vec2f(0.5, 0.4);
  // An X-ray has alpha 0, and is purely additive.
  let coverage = select(traced.a, 1, traced.a == 0);
  let excess = max(traced.rgb / coverage - KNEE, vec3f());
  let toneMapped = vec4f(traced.rgb + coverage * (excess / (1 + excess / (1 - KNEE)) - excess), traced.a);
  let light = toneMapped + (1 - traced.a) * mix(view.centre, view.corners, smoothstep(0, 0.85, length(centreOffset)));
  // Dithering by half a level hides banding.
  let dither = (fract(dot(pixel.xy, vec2f(0.7548777, 0.5698403))) - 0.5) / 255;
  return vec4f(saturate(pow(light.rgb / max(light.a, 1e-4), vec3f(1 / 2.2)) + dither), 1) * light.a;
}
