// The albedo of a face, and the highlights of marks.

override BURIED_STEPS_PER_SIDE = select(12.0, 32.0, IS_REFINING);

// A small hashed variation in brightness, so that the cells of a wide face can be told apart.
fn getCellShade(cell: vec3i) -> f32 {
  var bits = dot(vec3u(cell), vec3u(0x8da6b343, 0xd8163841, 0xcb1ab31f));
  bits = (bits ^ (bits >> 15)) * 0x2c1b3c6d;
  return 0.94 + 0.12 * f32(bits >> 24) / 255;
}

// In cells. It is a constant fraction of the image at the distance of the block's centre.
fn getStripeWidth() -> f32 {
  return 0.04 * (scene.orthoScale + scene.perspectiveScale * dot(scene.extents / 2 - scene.eye, scene.forward));
}

// Includes the highlight and the outline. `pixelWidth` is the width of a pixel at the hit, in cells.
fn computeAlbedo(traversal: Traversal, centreOffset: vec3f, pixelWidth: f32) -> vec3f {
  let cell = getCell(traversal);
  let faceOffset = abs(centreOffset) * vec3f(1 - traversal.axis);
  let edgeDistance = 0.5 - getMaxComponent(faceOffset);
  var albedo = scene.materials[traversal.material].rgb;
  if (hasMaterial(u32(scene.opaque), traversal.material)) {
    // When cells span enough pixels, darken the joints between them and brighten convex edges.
    let onEdge = 1 - smoothstep(0.02, 0.07 + 0.4 * pixelWidth, edgeDistance);
    let neighbour = cell + vec3i(sign(centreOffset)) * getFirstAxis(faceOffset == vec3f(getMaxComponent(faceOffset)));
    let edge = mix(0.55 * (1 - smoothstep(0.15, 0.6, pixelWidth)), -0.12 * (1 - smoothstep(0.05, 0.25, pixelWidth)), getOpacity(neighbour));
    albedo *= getCellShade(cell) * (1 + onEdge * edge);
  }
  if (HAS_HIGHLIGHTS) {
    // A mark of empty space is highlighted on the adjacent walls.
    let before = wrapCell(cell + getNormal(traversal));
    let highlight = max(getHighlight(cell), select(0, 0.7 * getHighlight(before), isInsideCuts(before)));
    // Stripes leave the material visible between them.
    let stripe = abs(2 * fract(dot(vec3f(cell) + centreOffset, scene.right + scene.down) / getStripeWidth()) - 1);
    albedo = mix(albedo, MARK_COLOUR, highlight * (1 - smoothstep(0.25, 0.4, stripe)));
  }
  if (all(cell == vec3i(scene.outlinedCell)) && traversal.length < 0.5 * min(scene.extents.x, scene.extents.y) + 4) {
    let line = max(0.025, 1.2 * pixelWidth);
    albedo = select(select(1.15 * albedo, vec3f(0.01), edgeDistance < 2 * line), vec3f(2), edgeDistance < line);
  }
  return albedo;
}

// The strength with which highlighted cells show through the opaque cell at which `traversal` stopped.
fn computeBuriedHighlight(ray: Ray, traversal: Traversal, random: vec2f) -> f32 {
  let stepLength = scene.maxExtent / BURIED_STEPS_PER_SIDE;
  let exit = getMinComponent(intersectFarCuts(ray));
  var maxHighlight = 0.0;
  for (var length = traversal.length + random.x * stepLength; length < exit; length += stepLength) {
    maxHighlight = max(maxHighlight, getHighlight(clampToCuts(ray.origin + length * ray.direction)));
  }
  return 0.33 * saturate(maxHighlight - getHighlight(getCell(traversal)));
}
