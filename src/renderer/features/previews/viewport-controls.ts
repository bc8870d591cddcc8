// Pointer, wheel and keyboard input for every preview: drag, zoom, reset, point and select.
import { clamp, useEventListener } from '@vueuse/core';
import { type Ref, shallowRef } from 'vue';

/** In CSS pixels, from the element's top left corner. */
export type PixelPoint = readonly [x: number, y: number];

export interface InputSensitivity {
  /** In pixels. A press that moves no further is a click. */
  readonly dragThreshold: number;
  /** The drag of one arrow key press, in pixels. If positive it moves the image, and if negative the viewport. */
  readonly arrowStep: number;
  readonly keyZoomFactor: number;
  readonly getWheelZoomFactor: (event: WheelEvent) => number;
}

export interface ViewportHandlers {
  /** `isAlternate` is true with Shift, or with a mouse button other than the primary one. */
  readonly drag: (delta: PixelPoint, isAlternate: boolean) => void;
  readonly zoom: (factor: number, anchor: PixelPoint) => void;
  /** Called for Home. */
  readonly reset?: () => void;
  /** Called for a click or Enter. */
  readonly select?: () => void;
  /** In pixels. If given, W, A, S and D move the pointer by this distance. */
  readonly getCellSize?: () => number;
  /** Defaults to `DEFAULT_SENSITIVITY`. `height` is the element's, in pixels. */
  readonly getSensitivity?: (height: number) => InputSensitivity;
}

export const DEFAULT_SENSITIVITY: InputSensitivity = {
  dragThreshold: 4,
  arrowStep: -16,
  keyZoomFactor: 1.25,
  // A touchpad reports a pinch as small wheel steps with Ctrl.
  getWheelZoomFactor: ({ deltaY, ctrlKey }) => Math.exp(-clamp(deltaY * (ctrlKey ? 5 : 1), -240, 240) / 500),
};

const DIRECTIONS: PixelPoint[] = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];
const ARROW_KEYS = ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'];
/** Physical key codes, so that they are adjacent on every layout. */
const POINTER_KEY_CODES = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];

interface Press {
  readonly start: PixelPoint;
  readonly isAlternate: boolean;
  previous: PixelPoint;
  isDrag: boolean;
}

/** Returns the pointer's position, which is null during a drag and outside the element. */
export function useViewportControls(
  element: Readonly<Ref<HTMLElement | null>>,
  handlers: ViewportHandlers,
): Ref<PixelPoint | null> {
  const pointer = shallowRef<PixelPoint | null>(null);
  let press: Press | null = null;
  const getBounds = (): DOMRect => element.value?.getBoundingClientRect() ?? new DOMRect();
  const getSensitivity = (): InputSensitivity =>
    handlers.getSensitivity?.(getBounds().height) ?? DEFAULT_SENSITIVITY;

  function getEventPoint({ clientX, clientY }: MouseEvent): PixelPoint {
    const { left, top } = getBounds();
    return [clientX - left, clientY - top];
  }

  function handlePointerDown(event: PointerEvent): void {
    const point = getEventPoint(event);
    press = {
      start: point,
      previous: point,
      isAlternate: event.shiftKey || event.button !== 0,
      isDrag: false,
    };
    pointer.value = point;
    element.value?.setPointerCapture(event.pointerId);
  }

  function handlePointerMove(event: PointerEvent): void {
    const [x, y] = getEventPoint(event);
    if (press)
      press.isDrag ||= Math.hypot(x - press.start[0], y - press.start[1]) > getSensitivity().dragThreshold;
    pointer.value = press?.isDrag ? null : [x, y];
    if (!press?.isDrag) return;
    handlers.drag([x - press.previous[0], y - press.previous[1]], press.isAlternate);
    press.previous = [x, y];
  }

  function handlePointerEnd({ type }: PointerEvent): void {
    if (type === 'pointerup' && press && !press.isDrag && !press.isAlternate) handlers.select?.();
    press = null;
  }

  function handleWheel(event: WheelEvent): void {
    event.preventDefault();
    if (event.deltaY !== 0) handlers.zoom(getSensitivity().getWheelZoomFactor(event), getEventPoint(event));
  }

  function handleKeyDown(event: KeyboardEvent): void {
    const { key, code, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { width, height } = getBounds();
    const { arrowStep, keyZoomFactor } = getSensitivity();
    const [x, y] = pointer.value ?? [width / 2, height / 2];
    if (ARROW_KEYS.includes(key)) {
      const [dx, dy] = DIRECTIONS[ARROW_KEYS.indexOf(key)];
      handlers.drag([dx * arrowStep, dy * arrowStep], shiftKey);
    } else if (POINTER_KEY_CODES.includes(code) && handlers.getCellSize) {
      const step = pointer.value ? handlers.getCellSize() * (shiftKey ? 8 : 1) : 0;
      const [dx, dy] = DIRECTIONS[POINTER_KEY_CODES.indexOf(code)];
      pointer.value = [clamp(x + dx * step, 0, width), clamp(y + dy * step, 0, height)];
    } else if (key === '+' || key === '=') handlers.zoom(keyZoomFactor, [x, y]);
    else if (key === '-') handlers.zoom(1 / keyZoomFactor, [x, y]);
    else if (key === 'Home' && handlers.reset) handlers.reset();
    else if (key === 'Enter' && handlers.select) handlers.select();
    else return;
    event.preventDefault();
  }

  useEventListener(element, 'pointerdown', handlePointerDown);
  // In the capture phase: after a dragged mark's edit, reading the bounds would force a layout of the whole page.
  useEventListener(element, 'pointermove', handlePointerMove, { capture: true });
  useEventListener(element, ['pointerup', 'pointercancel'], handlePointerEnd);
  useEventListener(element, ['pointerleave', 'focusout'], () => (pointer.value = null));
  useEventListener(element, 'contextmenu', (event) => event.preventDefault());
  useEventListener(element, 'wheel', handleWheel, { passive: false });
  useEventListener(element, 'keydown', handleKeyDown);
  return pointer;
}
