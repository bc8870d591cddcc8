// Key and button bindings for play. Keys are physical codes, so WASD is adjacent on any layout.
import type { PlayTool } from '#core/play/tools';
import type { MovementInput } from '#core/play/movement';

const AXIS_KEYS = {
  forward: ['KeyW', 'KeyS'],
  right: ['KeyD', 'KeyA'],
  up: ['Space', 'KeyC'],
  yaw: ['ArrowRight', 'ArrowLeft'],
  pitch: ['ArrowUp', 'ArrowDown'],
};
const SPRINT_KEYS = ['ShiftLeft', 'ShiftRight'];

export const MOVEMENT_KEYS = [...Object.values(AXIS_KEYS).flat(), ...SPRINT_KEYS];
export const TOOL_KEYS: Partial<Record<string, PlayTool>> = { KeyE: 'mine', KeyB: 'blast', KeyQ: 'build' };
/** Left, middle and right. */
export const TOOL_BUTTONS: readonly PlayTool[] = ['mine', 'build', 'blast'];

export const PLAY_CONTROLS = {
  'Walk, hurry': 'W A S D, Shift',
  Look: 'Mouse, drag, arrows',
  'Jump or rise, sink': 'Space, C',
  'Fly or land': 'F',
  Mine: 'Left click, E',
  Blast: 'Right click, B',
  'Build, with what': 'Q, 1–5',
  'Back to the start': 'Home',
  'Free the mouse, leave': 'Escape',
};

/** Null if the pressed keys request no movement. */
export function getMovementInput(pressedKeys: ReadonlySet<string>): MovementInput | null {
  const [forward, right, up, yaw, pitch] = Object.values(AXIS_KEYS).map(
    ([positiveKey, negativeKey]) =>
      Number(pressedKeys.has(positiveKey)) - Number(pressedKeys.has(negativeKey)),
  );
  const sprint = SPRINT_KEYS.some((key) => pressedKeys.has(key));
  return forward || right || up || yaw || pitch ? { forward, right, up, yaw, pitch, sprint } : null;
}
