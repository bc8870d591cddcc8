// Sun and sky light. The draft has hard shadows and corner occlusion. Refining samples treat the sun as a disc, and
// trace one indirect ray.

const SUNLIGHT = vec3f(1.5, 1.22, 0.82);
const SUN_RADIUS = 0.06;
// In cells. More distant cells do not occlude the sky.
const OCCLUSION_DISTANCE = 24.0;
const FAR = 1e9;

fn sampleDisc(random: vec2f) -> vec2f {
  return sqrt(random.x) * vec2f(cos(TAU * random.y), sin(TAU * random.y));
}

// The light on an unoccluded face: blue from above, and warm from the ground.
fn getAmbientLight(normal: vec3f) -> vec3f {
  return mix(vec3f(0.3, 0.25, 0.22), vec3f(0.35, 0.44, 0.66), 0.5 + 0.5 * normal.z);
}

// The visible sky, tinted by the colour of material 0.
fn getSkyColour(direction: vec3f) -> vec3f {
  let air = scene.materials[0].rgb;
  let horizon = mix(air, vec3f(getMaxComponent(air)), 0.4);
  let nearSun = saturate(dot(direction, scene.sun));
  return mix(horizon, air * air, sqrt(saturate(direction.z))) + SUNLIGHT * 0.2 * pow(nearSun, 24);
}

fn getSunVisibility(point: vec3f, random: vec2f) -> f32 {
  var heading = scene.sun;
  if (IS_REFINING) {
    let lateral = normalize(cross(heading, vec3f(0, 0, 1)));
    let discPoint = SUN_RADIUS * sampleDisc(random.yx);
    heading += discPoint.x * lateral + discPoint.y * cross(heading, lateral);
  }
  return f32(findOpaqueCell(createRay(point, heading), FAR).material == OUTSIDE);
}

fn getOpacity(unwrapped: vec3i) -> f32 {
  let cell = wrapCell(unwrapped);
  return f32(isInsideCuts(cell) && hasMaterial(u32(scene.opaque), readPackedCell(cell) & 7));
}

// The unoccluded fraction of the sky, estimated from the three cells around the face's nearest corner.
fn estimateSkyVisibility(centreOffset: vec3f, openCell: vec3i, axis: vec3i) -> f32 {
  let heading = vec3i(sign(centreOffset));
  let a = 2 * abs(dot(centreOffset, vec3f(axis.yzx)));
  let b = 2 * abs(dot(centreOffset, vec3f(axis.zxy)));
  let sideA = getOpacity(openCell + heading * axis.yzx) * a;
  let sideB = getOpacity(openCell + heading * axis.zxy) * b;
  let diagonal = getOpacity(openCell + heading * (axis.yzx + axis.zxy)) * a * b;
  return 1 - select(0.55, 0.3, IS_REFINING) * max(sideA + sideB - 0.5 * sideA * sideB, diagonal);
}

// Cosine-weighted, as a diffuse surface requires.
fn sampleHemisphere(normal: vec3f, random: vec2f) -> vec3f {
  let discPoint = sampleDisc(random);
  return discPoint.x * normal.yzx + discPoint.y * normal.zxy + sqrt(1 - random.x) * normal;
}

// One bounce without a shadow ray, so caves are dim but never black.
fn traceIndirectLight(ray: Ray, sky: vec3f, maxDistance: f32) -> vec3f {
  let traversal = findOpaqueCell(ray, maxDistance);
  if (traversal.material == OUTSIDE) {
    return sky;
  }
  let facing = saturate(dot(vec3f(getNormal(traversal)), scene.sun));
  return 0.025 + scene.materials[traversal.material].rgb * (0.14 + 0.42 * facing * SUNLIGHT);
}

// The block's shadow on the ground plane, which is otherwise invisible.
fn computeGroundShadow(ray: Ray, random: vec2f) -> f32 {
  let length = (scene.low.z - ray.origin.z) / ray.direction.z;
  if (ray.direction.z > 0 || length < 0) {
    return 0;
  }
  let point = ray.origin + length * ray.direction;
  let separation = distance(point.xy, clamp(point.xy, scene.low.xy, scene.high.xy)) / scene.maxExtent;
  if (separation > 0.8) {
    return 0;
  }
  let contact = 0.3 * exp(-24 * separation) + 0.3 * exp(-6 * separation);
  return mix(contact, 1, 0.5 * (1 - getSunVisibility(point, random))) * (1 - smoothstep(0.1, 0.8, separation));
}
