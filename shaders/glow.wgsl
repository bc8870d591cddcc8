// Fractal glow, after Yohei Nishitsuji.
//
// Most ray marchers stop at a surface and shade it. This one never
// stops: it takes 99 steps, and adds a little light at each. Steps
// shrink near the fractal, so light piles up there, and haze, depth
// and soft edges all come from that one sum.

// A colour from hue, saturation and value. Neither of the last two is
// clamped: negative saturation gives the opposite hue, and negative
// value takes light away. Both are part of the look.
fn hsv(turn: f32, saturation: f32, value: f32) -> vec3f {
  let wheel: vec3f = fract(turn + vec3f(0.0, 2.0, 1.0) / 3.0);
  let pure: vec3f = saturate(abs(wheel * 6.0 - 3.0) - 1.0);
  return value * (1.0 + saturation * (pure - 1.0));
}

// `spot` is measured from the picture's centre, in heights of the
// picture, with y upward.
fn lightAt(spot: vec2f) -> vec3f {
  // The camera is orthographic: every ray goes the same way.
  let across: vec2f = spot * knobs.zoom + knobs.pan;
  let start: vec3f = across.x * knobs.right + across.y * knobs.up;
  var depth: f32 = 0.0;
  var light: vec3f = vec3f(0.0);

  for (var stride: i32 = 0; stride < 99; stride++) {
    var p: vec3f = start + depth * knobs.ahead;
    var scale: f32 = 2.0;
    var inversion: f32 = 0.0;

    // 1. Fold. Invert space in a sphere, so that near becomes far, and
    // mirror it twice on each axis. Repeated, this copies one plain
    // floor to every size and place. `scale` keeps count of how much
    // the space around p has been magnified.
    for (var turn: i32 = 0; turn < knobs.folds; turn++) {
      inversion = knobs.k / dot(p, p);
      scale *= inversion;
      p = knobs.offset - abs(abs(p) * inversion - knobs.fold);
    }

    // 2. Step. In folded space the floor is p.y away, which in the
    // ray's own space is p.y / scale. A ray that overshoots steps back.
    depth += p.y / scale;

    // 3. Glow. The finer the detail here, the greater the scale and the
    // brighter the light. A strong last inversion dims and tints it.
    let value: f32 = log(scale) * exp(-inversion);
    let saturation: f32 =
      knobs.depthSaturation * depth - knobs.inversionSaturation * inversion;
    let glow: vec3f = hsv(knobs.hue + knobs.hueDrift * depth, saturation, value);

    // A ray that flies off to infinity keeps the light that it had.
    light = finiteOr(light + glow, light);
  }
  return light;
}
