// By the exponent's bits, since a compiler may assume that all floats are finite.
fn finiteOr(wanted: vec3f, otherwise: vec3f) -> vec3f {
  let exponent: vec3u = vec3u(0x7f800000u);
  let finite: bool = all((bitcast<vec3u>(wanted) & exponent) != exponent);
  return select(otherwise, wanted, finite);
}
