// Derives three programs from glow.wgsl: the one that runs, the WGSL that the studio shows, and GLSL for Shadertoy. The
// last two are output that users keep, so their identifiers and comments are stable.
import { computeGlowCameraAxes } from '#core/glow/camera';
import { roundToFloat32, type GlowParameters, type GlowScene } from '#core/glow/glow-parameters';
import { toGlowLink } from '#core/glow/link';
import finiteCode from '#shaders/glow-finite.wgsl?raw';
import marchCode from '#shaders/glow-march.wgsl?raw';
import annotatedCode from '#shaders/glow.wgsl?raw';

/** Unrolls the fold loop, which takes 0.6 of the loop's time on SwiftShader. */
export function createMarchShader(folds: number): string {
  const foldLoop = /for \([^)]*knobs\.folds[^)]*\) \{([^}]*)\}/;
  return marchCode + finiteCode + annotatedCode.replace(foldLoop, (_, fold: string) => fold.repeat(folds));
}

type ConstantValue = number | readonly number[];

function formatFloat(value: number): string {
  return String(roundToFloat32(value)).replace(/^-?\d+$/, '$&.0');
}

function formatConstants(values: Record<string, ConstantValue>): string {
  return Object.entries(values)
    .map(([name, value]) => {
      if (typeof value === 'number') return `const ${name}: f32 = ${formatFloat(value)};\n`;
      const type = `vec${value.length}f`;
      return `const ${name}: ${type} = ${type}(${value.map(formatFloat).join(', ')});\n`;
    })
    .join('');
}

function formatParameters(knobs: GlowParameters): string {
  const { fold, offset, k, zoom, pan, hue, hueDrift, depthSaturation, inversionSaturation } = knobs;
  const values = { fold, offset, k, zoom, pan, hue, hueDrift, depthSaturation, inversionSaturation };
  return `const folds: i32 = ${knobs.folds};\n${formatConstants(values)}`;
}

function formatPixelExpression({ exposure, inverted }: GlowParameters): string {
  return `${inverted ? '0.99 - ' : ''}${formatFloat(exposure)} * lightAt(spot)`;
}

/** glow.wgsl with `declarations` after its opening comment, in place of the uniform struct `knobs`. */
function insertDeclarations(declarations: string): string {
  return annotatedCode.replaceAll('knobs.', '').replace('\n\n', () => `\n\n${declarations}\n`);
}

/** Self-contained WGSL, with the scene's parameters as constants. */
export function generateGlowWgsl(scene: GlowScene): string {
  const [right, up, ahead] = computeGlowCameraAxes(scene);
  const camera = `// The camera, turned by the tilt about the axis.\n${formatConstants({ right, up, ahead })}`;
  return `${insertDeclarations(`${formatParameters(scene.knobs)}\n${camera}`)}
// Exposure and polarity come after the march, and there is no gamma.
fn colourAt(spot: vec2f) -> vec3f {
  return saturate(${formatPixelExpression(scene.knobs)});
}

${finiteCode}`;
}

/** Handles only the WGSL of glow.wgsl, which has explicit types and decimal points throughout. */
function translateToGlsl(wgsl: string): string {
  return wgsl
    .replace(/\bfn (\w+)(\([^)]*\)) -> (\w+)/g, '$3 $1$2')
    .replace(/\b(?:let |var )?(\w+): (f32|i32|vec\df)\b/g, '$2 $1')
    .replace(/\b(vec\d)f\b/g, '$1')
    .replace(/\bf32\b/g, 'float')
    .replace(/\bi32\b/g, 'int');
}

/** For Shadertoy's Image tab. The animation starts at `scene.time`. */
export function generateShadertoyGlsl(scene: GlowScene): string {
  const { knobs, time } = scene;
  const { tilt, swing, drift } = knobs;
  const axis = knobs.axis.some((component) => component !== 0) ? knobs.axis : [0, 1, 0];
  const declarations = `// ${toGlowLink(scene)}

${formatParameters(knobs)}${formatConstants({ tilt, axis, swing, drift, firstMoment: time })}
vec3 right, up, ahead;

vec3 saturate(vec3 value) {
  return clamp(value, 0.0, 1.0);
}

vec3 finiteOr(vec3 wanted, vec3 otherwise) {
  uvec3 exponent = uvec3(0x7f800000u);
  return all(notEqual(floatBitsToUint(wanted) & exponent, exponent)) ? wanted : otherwise;
}
`;
  return `${translateToGlsl(insertDeclarations(declarations))}
// Rodrigues' rotation, by minus the angle.
vec3 turned(vec3 v) {
  float angle = tilt - swing * sin(drift * (firstMoment + iTime));
  vec3 n = normalize(axis);
  return mix(n * dot(n, v), v, cos(angle)) - cross(n, v) * sin(angle);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  right = turned(vec3(1.0, 0.0, 0.0));
  up = turned(vec3(0.0, 1.0, 0.0));
  ahead = turned(vec3(0.0, 0.0, 1.0));
  vec2 spot = (fragCoord - iResolution.xy / 2.0) / iResolution.y;
  fragColor = vec4(saturate(${formatPixelExpression(knobs)}), 1.0);
}
`;
}
