// Makes a double click on a button count as one click, in the whole window.
import { useEventListener } from '@vueuse/core';

const ACTION_SELECTOR = 'button, [role=menuitem]';
/** Toggles count every click. So do buttons marked `data-repeatable`, such as Undo. */
const REPEATABLE_SELECTOR = '[data-repeatable], [aria-pressed]';

function findActionControl({ target }: Event): Element | null {
  return target instanceof Element ? target.closest(ACTION_SELECTOR) : null;
}

function discardEvent(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * The first click often puts another control under the pointer (the next row, Cancel, a dialog), so the filter is on
 * the window and not on each button. `detail` is the system's click count, which follows its double-click interval.
 */
export function ignoreRepeatedClicks(): void {
  let firstControl: Element | null = null;

  function filterMouseEvent(event: MouseEvent): void {
    const control = findActionControl(event);
    if (event.detail === 1) firstControl = control;
    if (event.detail < 2) return;
    const isRepeatable = control === firstControl && (!control || control.matches(REPEATABLE_SELECTOR));
    if (!isRepeatable) discardEvent(event);
  }

  /** Holding Enter clicks the focused button at the key repeat rate. */
  function filterKeyRepeat(event: KeyboardEvent): void {
    if (!event.repeat || event.key !== 'Enter') return;
    if (findActionControl(event)?.matches('[data-repeatable]') === false) discardEvent(event);
  }

  useEventListener(['mousedown', 'click', 'dblclick'], filterMouseEvent, { capture: true });
  useEventListener('keydown', filterKeyRepeat, { capture: true });
}
