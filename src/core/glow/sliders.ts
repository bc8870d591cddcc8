// The sliders for the glow's parameters, by group: each has a label, a help text and a range.
import { roundAndClamp } from '#core/util/round-and-clamp';
import { roundToFloat32, type GlowParameters, MAX_FOLD_COUNT } from './glow-parameters';

export interface GlowSlider {
  readonly label: string;
  readonly help: string;
  /** The slider's range. A typed value may exceed it. */
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly getValue: (knobs: GlowParameters) => number;
  readonly withValue: (knobs: GlowParameters, value: number) => GlowParameters;
}

type SliderRange = [min: number, max: number, step: number];
type ScalarKey =
  | 'k'
  | 'folds'
  | 'zoom'
  | 'tilt'
  | 'swing'
  | 'drift'
  | 'hue'
  | 'hueDrift'
  | 'exposure'
  | 'depthSaturation'
  | 'inversionSaturation';

function createScalarSlider(key: ScalarKey, label: string, range: SliderRange, help: string): GlowSlider {
  const [min, max, step] = range;
  const normalize = (value: number): number =>
    key === 'folds' ? roundAndClamp(value, 1, MAX_FOLD_COUNT) : roundToFloat32(value);
  return {
    label,
    help,
    min,
    max,
    step,
    getValue: (knobs) => knobs[key],
    withValue: (knobs, value) => ({ ...knobs, [key]: normalize(value) }),
  };
}

function createVectorSliders(
  key: 'fold' | 'offset' | 'pan' | 'axis',
  name: string,
  ranges: SliderRange[],
  help: string,
): GlowSlider[] {
  return ranges.map(([min, max, step], component) => ({
    label: `${name} ${'xyz'[component]}`,
    help,
    min,
    max,
    step,
    getValue: (knobs) => knobs[key][component],
    withValue: (knobs, value) => ({ ...knobs, [key]: knobs[key].with(component, roundToFloat32(value)) }),
  }));
}

const FOLD_RANGE: SliderRange = [1, 5.5, 0.005];
const HORIZONTAL_OFFSET_RANGE: SliderRange = [-3, 3, 0.005];
const VERTICAL_OFFSET_RANGE: SliderRange = [0.5, 6, 0.005];
const PAN_RANGE: SliderRange = [-5, 9, 0.01];
const AXIS_RANGE: SliderRange = [-10, 10, 0.02];

export const GLOW_SLIDER_GROUPS: Record<'Space' | 'Camera' | 'Colour' | 'Motion', GlowSlider[]> = {
  Space: [
    ...createVectorSliders(
      'fold',
      'Fold',
      [FOLD_RANGE, FOLD_RANGE, FOLD_RANGE],
      'Where the mirror across this axis stands.',
    ),
    ...createVectorSliders(
      'offset',
      'Offset',
      [HORIZONTAL_OFFSET_RANGE, VERTICAL_OFFSET_RANGE, HORIZONTAL_OFFSET_RANGE],
      'How far each fold shifts the space. Landscapes are likeliest with offset y a little under fold y.',
    ),
    createScalarSlider(
      'k',
      'Inversion',
      [6, 24, 0.02],
      'k: the square of the radius of the sphere that space is inverted in.',
    ),
    createScalarSlider(
      'folds',
      'Folds',
      [1, 32, 1],
      'How often each step inverts and mirrors. More give finer detail, slowly.',
    ),
  ],
  Camera: [
    createScalarSlider(
      'zoom',
      'Zoom',
      [0.5, 20, 0.02],
      'The height of the view, so less is closer. The wheel turns it too.',
    ),
    ...createVectorSliders(
      'pan',
      'Pan',
      [PAN_RANGE, PAN_RANGE],
      'The centre of the view. Dragging the picture moves it too.',
    ),
    createScalarSlider(
      'tilt',
      'Tilt',
      [-3.15, 3.15, 0.005],
      'How far the camera is turned about the axis, in radians.',
    ),
    ...createVectorSliders(
      'axis',
      'Axis',
      [AXIS_RANGE, AXIS_RANGE, AXIS_RANGE],
      'The line that the camera turns about. Its length is ignored.',
    ),
  ],
  Colour: [
    createScalarSlider(
      'exposure',
      'Exposure',
      [0, 0.03, 0.00005],
      'Multiplies the summed light. On paper, more is darker.',
    ),
    createScalarSlider(
      'hue',
      'Hue',
      [0, 1, 0.002],
      'The hue where a ray starts. The light itself often shows its opposite.',
    ),
    createScalarSlider('hueDrift', 'Hue drift', [-0.15, 0.15, 0.001], 'How much the hue turns with depth.'),
    createScalarSlider(
      'depthSaturation',
      'Depth tint',
      [-0.1, 0.1, 0.001],
      'Saturation that grows with depth, as haze does.',
    ),
    createScalarSlider(
      'inversionSaturation',
      'Core tint',
      [-1, 1.5, 0.01],
      'The opposite colour, where the last fold inverts most.',
    ),
  ],
  Motion: [
    createScalarSlider(
      'swing',
      'Swing',
      [0, 0.5, 0.002],
      'How far the tilt sways to either side, in radians.',
    ),
    createScalarSlider(
      'drift',
      'Drift',
      [0, 2, 0.01],
      'How fast it sways. One loop takes 2π ÷ drift seconds.',
    ),
  ],
};
