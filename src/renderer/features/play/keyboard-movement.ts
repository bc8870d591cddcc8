// Moves the player while keys are pressed. No animation frame is requested while the player is at rest.
import { useEventListener, useRafFn } from '@vueuse/core';
import { type Ref, watch } from 'vue';
import { isAtRest, MAX_TICK_SECONDS, stepPlayer, NO_MOVEMENT_INPUT } from '#core/play/movement';
import type { PlaySession } from '../../stores/play/session';
import { MOVEMENT_KEYS, getMovementInput } from './controls';

/** Elapsed time beyond this, as in a hidden window, is dropped. */
const MAX_FRAME_SECONDS = 0.25;

export function useKeyboardMovement(element: Readonly<Ref<HTMLElement | null>>, session: PlaySession): void {
  const { player } = session;
  const pressedKeys = new Set<string>();
  let lastUpdateTime = 0;
  const loop = useRafFn(simulateElapsedTime, { immediate: false });

  function advancePlayer(seconds: number): void {
    player.value = stepPlayer(
      session.terrain,
      player.value,
      getMovementInput(pressedKeys) ?? NO_MOVEMENT_INPUT,
      seconds,
    );
  }

  /** Also runs before the keys change, so that a tap between two slow frames counts for its real duration. */
  function simulateElapsedTime(): void {
    if (!loop.isActive.value) return;
    const now = performance.now();
    advancePlayer(Math.min(MAX_FRAME_SECONDS, (now - lastUpdateTime) / 1000));
    lastUpdateTime = now;
    if (!getMovementInput(pressedKeys) && isAtRest(session.terrain, player.value)) loop.pause();
  }

  function resumeLoop(): void {
    if (loop.isActive.value || (!getMovementInput(pressedKeys) && isAtRest(session.terrain, player.value)))
      return;
    lastUpdateTime = performance.now();
    loop.resume();
  }

  function updateKeys(change: () => unknown): void {
    simulateElapsedTime();
    change();
    resumeLoop();
  }

  useEventListener(element, 'keydown', (event) => {
    // macOS sends no `keyup` while ⌘ is pressed.
    if (event.metaKey) updateKeys(() => pressedKeys.clear());
    if (!MOVEMENT_KEYS.includes(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (pressedKeys.has(event.code)) return;
    updateKeys(() => pressedKeys.add(event.code));
    // Simulate one tick, so that even the shortest tap jumps.
    if (getMovementInput(pressedKeys)) advancePlayer(MAX_TICK_SECONDS);
  });
  useEventListener(element, 'keyup', ({ code }) => updateKeys(() => pressedKeys.delete(code)));
  useEventListener(element, 'blur', () => updateKeys(() => pressedKeys.clear()));
  // An edit may have removed the ground under the player.
  watch(player, resumeLoop, { immediate: true });
}
