// Draws a flat field at any offset and scale. Small cells are supersampled, so that large worlds do not alias. Large
// cells take one sample, so that their edges are sharp.

struct View {
  colours: array<vec4f, 6>,
  // The field's top left corner, in pixels.
  origin: vec2f,
  // 1 on an axis along which the field is tiled.
  repeats: vec2f,
  extents: vec2f,
  pixelsPerCell: f32,
  samplesPerSide: f32,
  gridLineOpacity: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> cells: array<u32>; // a byte each

fn getCell(pixel: vec2f) -> vec2f {
  return floor((pixel - view.origin) / view.pixelsPerCell);
}

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f();
  var subsample = vec2f();
  loop {
    let unwrapped = getCell(floor(pixel.xy) + (subsample + 0.5) / view.samplesPerSide);
    let cell = unwrapped - view.repeats * view.extents * floor((unwrapped + 0.5) / view.extents);
    let isInside = all((cell >= vec2f()) & (cell < view.extents));
    let index = select(0, u32(cell.x) + u32(view.extents.x) * u32(cell.y), isInside);
    sum += f32(isInside) * view.colours[(cells[index >> 2] >> (8 * (index & 3))) & 7];
    subsample = select(subsample + vec2f(1, 0), vec2f(0, subsample.y + 1), subsample.x + 1 == view.samplesPerSide);
    continuing {
      break if subsample.y == view.samplesPerSide;
    }
  }
  let isOnGridLine = any(getCell(pixel.xy) != getCell(pixel.xy - 1));
  return vec4f(sum.rgb * (1 - view.gridLineOpacity * f32(isOnGridLine)), sum.a) / (view.samplesPerSide * view.samplesPerSide);
}
