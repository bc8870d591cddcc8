// The X-ray tracer. A ray never stops at a surface: it takes steps of fixed length and sums the cells' emission.

// Must equal XRAY_STEPS_PER_SIDE in views/solid/colours.ts.
const STEPS_PER_SIDE = 40.0;
// Steps alternate sideways by this fraction of the largest extent, so that a wall seen edge-on is crossed, and emits.
const JITTER_FRACTION = 0.004;
const EXPOSURE = 1.6;

fn integrateRay(ray: Ray, random: vec2f) -> vec3f {
  let stepLength = scene.maxExtent / STEPS_PER_SIDE;
  let exit = getMinComponent(intersectFarCuts(ray));
  var length = max(0, getMaxComponent(intersectNearCuts(ray))) + random.x * stepLength;
  var jitter = JITTER_FRACTION * scene.maxExtent * (cos(TAU * random.y) * scene.right + sin(TAU * random.y) * scene.down);
  var light = vec3f();
  var throughput = 1.0;
  var previous = 6u;
  for (; length < exit; length += stepLength) {
    let cell = clampToCuts(ray.origin + length * ray.direction + jitter);
    let material = readPackedCell(cell) & 7;
    var emission = scene.emissions[6 * previous + material].rgb;
    if (HAS_HIGHLIGHTS) {
      emission = mix(emission, 0.25 * MARK_COLOUR, getHighlight(cell));
    }
    light += throughput * emission;
    // Emission also absorbs, which keeps a noisy world from saturating.
    throughput /= 1 + 1.2 * getMaxComponent(emission);
    previous = material;
    jitter = -jitter;
  }
  return light;
}

// A refining sample interleaves enough passes that consecutive steps are at most one cell apart, so no seam lies between
// them. The step length stays the draft's, and so does the expected brightness.
fn traceRay(ray: Ray, random: vec2f) -> vec4f {
  let passCount = select(1, ceil(scene.maxExtent / STEPS_PER_SIDE), IS_REFINING);
  var sum = vec3f();
  for (var index = 0.0; index < passCount; index += 1) {
    sum += integrateRay(ray, vec2f((index + random.x) / passCount, random.y));
  }
  return vec4f(EXPOSURE * sum / passCount, 0);
}
