// Renders the first-person view: at an adaptive resolution while the player moves, then one sharp frame, then nothing.
import { refAutoReset } from '@vueuse/core';
import { onScopeDispose, type Ref, shallowRef, watch } from 'vue';
import { getEyePosition } from '#core/play/player';
import type { RayHit } from '#core/play/ray';
import { getCellCoordinates, type Grid } from '#core/receiver/grid';
import { adaptPixelCount } from '#core/util/submission-sizer';
import { type Box3, mapAxes } from '#core/util/vec3';
import type { GpuContext } from '#gpu/context';
import { MAX_SOLID_PIXELS, SolidView } from '#views/solid/view';
import type { PlaySession } from '../../stores/play/session';
import { useFrameScheduler, usePixelSize } from '../previews/gpu-canvas';

const FRAME_BUDGETS = {
  hardware: { targetMs: 11, minPixelCount: 480 * 270 },
  software: { targetMs: 45, minPixelCount: 128 * 72 },
};
const IDLE_DELAY_MS = 250;
/** The idle frame has this many times the pixels, and delays the next move by as many frames. */
const IDLE_PIXEL_FACTOR = 10;
const FIELD_OF_VIEW = 1.25;

function computeBounds(indices: readonly number[], grid: Grid): Box3 {
  const cells = indices.map((index) => getCellCoordinates(index, grid));
  return {
    low: mapAxes((axis) => Math.min(...cells.map((cell) => cell[axis]))),
    high: mapAxes((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1),
  };
}

export function usePlayRenderLoop(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  { device, software }: GpuContext,
  session: PlaySession,
  target: Readonly<Ref<RayHit | null>>,
): void {
  const { field } = session.edited;
  const budget = FRAME_BUDGETS[software ? 'software' : 'hardware'];
  const view = new SolidView(device);
  const viewDistance = Math.min(192, Math.max(48, 1.5 * Math.max(field.width, field.depth)));
  const isMoving = refAutoReset(false, IDLE_DELAY_MS);
  const pixelCount = shallowRef(3 * budget.minPixelCount);
  const size = usePixelSize(canvas, () =>
    Math.min(MAX_SOLID_PIXELS, pixelCount.value * (isMoving.value ? 1 : IDLE_PIXEL_FACTOR)),
  );

  /** Applies only while moving, or each idle frame would trigger another. */
  async function adaptResolution(drawnPixelCount: number): Promise<void> {
    const startTime = performance.now();
    await device.queue.onSubmittedWorkDone().catch(() => undefined);
    const next = adaptPixelCount(drawnPixelCount, performance.now() - startTime, budget);
    if (isMoving.value && next !== drawnPixelCount) pixelCount.value = next;
  }

  const redraw = useFrameScheduler(canvas, device, size, (texture) => {
    const player = session.player.value;
    const camera = {
      position: getEyePosition(player),
      yaw: player.yaw,
      pitch: player.pitch,
      fieldOfView: FIELD_OF_VIEW,
    };
    view.draw(texture, {
      field,
      vocabulary: session.target.vocabulary,
      camera,
      viewDistance,
      outlinedCell: target.value?.cell,
    });
    if (isMoving.value) void adaptResolution(texture.width * texture.height);
  });
  watch(size, redraw);
  watch(session.player, () => {
    isMoving.value = true;
    redraw();
  });
  // The listener is removed with the scope.
  session.changed.on((indices) => view.updateRegion(field, computeBounds(indices, field)));
  onScopeDispose(() => view.dispose());
}
