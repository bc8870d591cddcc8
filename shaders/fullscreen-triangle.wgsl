// The vertex stage of every view: one triangle that covers the target.

@vertex
fn coverTarget(@builtin(vertex_index) vertexIndex: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(vertexIndex & 1, vertexIndex >> 1)) * 4 - 1, 0, 1);
}
