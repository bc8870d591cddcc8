// A click locks the pointer, after which the mouse rotates the view and applies tools. A drag rotates without the lock.
import { useEventListener, useIntervalFn } from '@vueuse/core';
import { type Ref, shallowRef } from 'vue';
import type { PlayTool } from '#core/play/tools';
import { TOOL_BUTTONS } from './controls';

const RADIANS_PER_PIXEL = { locked: 0.0025, dragged: 0.005 };
/** In pixels. A press that moves no further is a click. */
const DRAG_THRESHOLD = 4;
const REPEAT_MS = 250;

/** Returns whether the pointer is locked. */
export function useMouseLook(
  element: Readonly<Ref<HTMLElement | null>>,
  rotateView: (right: number, up: number) => void,
  applyTool: (tool: PlayTool) => void,
): Ref<boolean> {
  const isPointerLocked = shallowRef(false);
  // `pointerlockchange` fires only with the next frame, and mouse events can arrive before it.
  const hasPointerLock = (): boolean =>
    element.value !== null && document.pointerLockElement === element.value;
  let dragDistance = 0;
  let tool: PlayTool | undefined;
  const repeatTimer = useIntervalFn(() => tool && applyTool(tool), REPEAT_MS, { immediate: false });

  useEventListener(document, 'pointerlockchange', () => {
    isPointerLocked.value = hasPointerLock();
    repeatTimer.pause();
  });
  useEventListener(element, 'pointerdown', ({ pointerId }) => {
    dragDistance = 0;
    if (!hasPointerLock()) element.value?.setPointerCapture(pointerId);
  });
  useEventListener(element, 'pointermove', ({ pointerId, movementX, movementY }) => {
    if (!hasPointerLock() && !element.value?.hasPointerCapture(pointerId)) return;
    dragDistance += Math.hypot(movementX, movementY);
    const scale = RADIANS_PER_PIXEL[hasPointerLock() ? 'locked' : 'dragged'];
    rotateView(scale * movementX, -scale * movementY);
  });
  useEventListener(element, 'click', () => {
    // Browsers reject the request briefly after Escape. The hint then stays visible, and dragging still works.
    if (!hasPointerLock() && dragDistance <= DRAG_THRESHOLD)
      void element.value?.requestPointerLock()?.catch(() => undefined);
  });
  // Unlike `pointerdown`, this also fires for a second button.
  useEventListener(element, 'mousedown', ({ button }) => {
    tool = TOOL_BUTTONS.at(button);
    if (!hasPointerLock() || !tool) return;
    applyTool(tool);
    repeatTimer.resume();
  });
  useEventListener(element, 'mouseup', repeatTimer.pause);
  useEventListener(element, 'contextmenu', (event) => event.preventDefault());
  useEventListener(element, 'keydown', (event) => {
    if (event.key !== 'Escape' || !hasPointerLock()) return;
    // If the browser delivers Escape, it must only release the lock, and not also leave play.
    event.stopPropagation();
    document.exitPointerLock();
  });
  return isPointerLocked;
}
