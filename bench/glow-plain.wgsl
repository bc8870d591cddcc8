// docs/glow.md, transcribed directly, as the baseline for the optimized ray march.

struct GlowParameters {
  fold: vec3f, k: f32,
  offset: vec3f, folds: f32,
  axis: vec3f, angle: f32,
  pan: vec2f, zoom: f32, size: f32,
  hue: f32, hueDrift: f32, depthSaturation: f32, inversionSaturation: f32,
}

@group(0) @binding(0) var<uniform> parameters: GlowParameters;
@group(0) @binding(1) var<storage, read_write> radiance: array<vec4f>;

fn rotateVector(p: vec3f, axis: vec3f, angle: f32) -> vec3f {
  return p * cos(angle) + cross(axis, p) * sin(angle) + axis * dot(axis, p) * (1 - cos(angle));
}

fn convertHsvToRgb(h: f32, s: f32, v: f32) -> vec3f {
  return v * (1 + s * (saturate(abs(fract(h + vec3f(0, 2, 1) / 3) * 6 - 3) - 1) - 1));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) pixel: vec3u) {
  let uv = (vec2f(pixel.xy) + 0.5 - parameters.size / 2) * vec2f(1, -1) / parameters.size * parameters.zoom + parameters.pan;
  var depth = 0.0;
  var light = vec3f();
  for (var i = 0; i < 99; i++) {
    var p = rotateVector(vec3f(uv, depth), normalize(parameters.axis), -parameters.angle);
    var s = 2.0;
    var e = 0.0;
    for (var fold = 0; fold < i32(parameters.folds); fold++) {
      e = parameters.k / dot(p, p);
      s *= e;
      p = parameters.offset - abs(abs(p) * e - parameters.fold);
    }
    depth += p.y / s;
    let saturation = parameters.depthSaturation * depth - parameters.inversionSaturation * e;
    light += convertHsvToRgb(parameters.hue + parameters.hueDrift * depth, saturation, log(s) / exp(e));
  }
  radiance[pixel.x + u32(parameters.size) * pixel.y] = vec4f(light, 1);
}
