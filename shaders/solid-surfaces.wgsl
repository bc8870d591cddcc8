// The lit tracer. A ray crosses translucent media until it hits an opaque cell.

const MAX_MEDIUM_COUNT = 6;
// The fraction of a translucent material's opacity that applies at its surface.
const SURFACE_OPACITY_FRACTION = 0.35;

// `depth` is in sixths of the largest extent. The material's own hue is absorbed least.
fn computeTransmittance(appearance: vec4f, depth: f32) -> vec3f {
  let hue = sqrt(appearance.rgb / max(getMaxComponent(appearance.rgb), 1e-4));
  let strength = 0.4 + 2.4 * (1 - hue) * (1 - hue);
  return pow(vec3f(max(1 - appearance.a, 1e-4)), strength * depth);
}

fn traceRay(ray: Ray, random: vec2f) -> vec4f {
  let opaque = u32(scene.opaque);
  let invisible = u32(scene.invisible);
  let maxDistance = select(FAR, scene.viewDistance, IS_REPEATING);
  let sky = getSkyColour(ray.direction);
  var traversal = beginTraversal(ray);
  var light = vec3f();
  var throughput = vec3f(1);
  var passable = invisible;
  // The medium that the ray is in, and the light that it scatters towards the camera.
  var medium = vec4f();
  var inscatter = vec3f();
  // Added to the depth, so that even a thin layer tints.
  var minDepth = 0.0;
  var mediumCount = 0;
  loop {
    // Invisible materials have no surface, so the ray continues without a lighting iteration.
    loop {
      let entryLength = traversal.length;
      let mask = select(passable, ALL_MATERIALS ^ opaque, mediumCount >= MAX_MEDIUM_COUNT);
      advanceTraversal(&traversal, mask, maxDistance, 0);
      let depth = max(traversal.length - entryLength, 0) / max(scene.maxExtent / 6, 8) + minDepth;
      let transmittance = computeTransmittance(medium, depth);
      light += throughput * (1 - transmittance) * inscatter;
      throughput *= transmittance;
      medium = vec4f();
      passable = invisible;
      continuing {
        break if !hasMaterial(invisible, traversal.material);
      }
    }
    if (traversal.material == OUTSIDE) {
      break;
    }
    medium = scene.materials[traversal.material];
    passable = 1u << traversal.material;
    let fog = select(0, smoothstep(0.25 * maxDistance, maxDistance, traversal.length), IS_REPEATING);
    inscatter = mix(0.62 * medium.rgb, sky, fog);
    minDepth = 0.4 * f32(traversal.length > 0);
    // The camera is inside this medium, so there is no surface to shade.
    if (traversal.length == 0 && medium.a < 1) {
      continue;
    }

    let normal = vec3f(getNormal(traversal));
    let mirroredPoint = traversal.origin + traversal.length * traversal.direction;
    let centreOffset = (mirroredPoint - vec3f(traversal.cell) - 0.5) * sign(ray.direction);
    let point = vec3f(getCell(traversal)) + 0.5 + clamp(centreOffset, vec3f(-0.498), vec3f(0.498)) + 0.005 * normal;
    let viewRadius = scene.orthoScale + scene.perspectiveScale * traversal.length;
    let pixelWidth = 2 * viewRadius / min(scene.imageSize.x, scene.imageSize.y);
    let isReflective = hasMaterial(u32(scene.liquids), traversal.material);
    let mirrored = reflect(ray.direction, normal);
    // Only the first medium and the opaque surface get shadow and indirect rays.
    let hasSecondaryRays = mediumCount == 0 || medium.a >= 1;

    var sun = saturate(dot(normal, scene.sun));
    if (sun > 0 && hasSecondaryRays) {
      sun *= getSunVisibility(point, random);
    }
    var ambient = getAmbientLight(normal);
    var reflection = getSkyColour(mirrored);
    if (IS_REFINING && hasSecondaryRays) {
      let heading = select(sampleHemisphere(normal, random), mirrored, isReflective);
      let missColour = select(ambient, reflection, isReflective);
      let indirectDistance = select(OCCLUSION_DISTANCE, FAR, isReflective);
      let indirect = traceIndirectLight(createRay(point, heading), missColour, indirectDistance);
      ambient = select(indirect, ambient, isReflective);
      reflection = indirect;
    }
    if (medium.a >= 1) {
      ambient *= estimateSkyVisibility(centreOffset, getCell(traversal) + getNormal(traversal), traversal.axis);
    }

    let reflectance = f32(isReflective) * (0.04 + 0.7 * pow(1 - saturate(-dot(normal, ray.direction)), 4));
    let coverage = select(1 - pow(max(1 - medium.a, 1e-4), SURFACE_OPACITY_FRACTION), 1, medium.a >= 1);
    let lit = computeAlbedo(traversal, centreOffset, pixelWidth) * (ambient + sun * SUNLIGHT);
    let alpha = mix(coverage, 1, reflectance);
    light += throughput * mix(mix(coverage * lit, reflection, reflectance), alpha * sky, fog);
    throughput *= 1 - alpha;
    inscatter = mix(0.62 * lit, sky, fog);
    continuing {
      mediumCount++;
      break if getMaxComponent(throughput) < 0.01;
    }
  }

  if (HAS_HIGHLIGHTS && hasMaterial(opaque, traversal.material)) {
    light = mix(light, MARK_COLOUR, computeBuriedHighlight(ray, traversal, random));
  }
  if (IS_REPEATING) {
    let sun = SUNLIGHT * 3 * smoothstep(0.9988, 0.9993, dot(ray.direction, scene.sun));
    // The floor has a faint checkerboard, which makes the player's movement visible.
    let square = floor((traversal.origin + traversal.length * traversal.direction).xy * sign(ray.direction.xy));
    let bedrock = vec3f(0.012 + 0.016 * fract(0.5 * (square.x + square.y)));
    let floorFog = smoothstep(0.25 * maxDistance, maxDistance, traversal.length);
    let background = select(sky + sun, mix(bedrock, sky, floorFog), ray.direction.z < 0);
    return vec4f(light + throughput * background, 1);
  }
  // A canvas has one alpha channel, so coloured transmission assumes a grey backdrop.
  let meanThroughput = dot(throughput, vec3f(1.0 / 3));
  var shadow = 0.0;
  if (meanThroughput > 0.01) {
    shadow = computeGroundShadow(ray, random);
  }
  return vec4f(max(light + 0.5 * (throughput - meanThroughput), vec3f()), 1 - meanThroughput * (1 - shadow));
}
