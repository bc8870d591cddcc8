// The zoom and pan of a flat view.
import { clamp, useElementSize } from '@vueuse/core';
import { computed, type ComputedRef, type Ref, shallowRef, watch } from 'vue';
import type { FieldRect } from '#views/flat/view';
import type { FieldSlice } from '#views/flat/slices';
import { type PixelPoint, useViewportControls } from './viewport-controls';

export interface SliceCamera {
  /** In CSS pixels. */
  readonly rect: ComputedRef<FieldRect>;
  readonly pointer: Ref<PixelPoint | null>;
  readonly zoom: ComputedRef<number>;
  readonly isDefaultView: ComputedRef<boolean>;
  readonly resetView: () => void;
}

/** In pixels. Keeps a mark's handles clear of the splitters between panes. */
const MARGIN = 8;
const MAX_CELL_PIXELS = 64;
const TILED_ZOOM = { initial: 0.5, min: 0.2 };

export function useSliceCamera(
  element: Readonly<Ref<HTMLElement | null>>,
  getSlice: () => FieldSlice,
  isTiled: () => boolean,
): SliceCamera {
  const { width, height } = useElementSize(element);
  const aspectRatio = computed(() => getSlice().field.width / getSlice().field.height);
  /** The slice's width in pixels at zoom 1, where all of it fits. */
  const fittedWidth = computed(() =>
    Math.max(1, Math.min(width.value - 2 * MARGIN, (height.value - 2 * MARGIN) * aspectRatio.value)),
  );
  const repeats = computed(
    () => [isTiled() && getSlice().wraps[0], isTiled() && getSlice().wraps[1]] as const,
  );
  /** Null until the user zooms or pans. `centre` is a fraction of the slice on each axis. */
  const userView = shallowRef<{ zoom: number; centre: readonly [number, number] } | null>(null);
  const zoom = computed(() => userView.value?.zoom ?? (isTiled() ? TILED_ZOOM.initial : 1));

  function getSliceSize(atZoom: number): [width: number, height: number] {
    return [fittedWidth.value * atZoom, (fittedWidth.value * atZoom) / aspectRatio.value];
  }

  const rect = computed((): FieldRect => {
    const size = getSliceSize(zoom.value);
    const [left, top] = [width.value, height.value].map((extent, axis) => {
      // An edge can be panned inwards as far as the margin, and a slice that fits stays centred.
      const maxOffset = repeats.value[axis] ? 1 : Math.max(0, 0.5 - (extent / 2 - MARGIN) / size[axis]);
      return (
        extent / 2 - size[axis] * clamp(userView.value?.centre[axis] ?? 0.5, 0.5 - maxOffset, 0.5 + maxOffset)
      );
    });
    return { left, top, width: size[0], height: size[1], repeats: repeats.value };
  });

  function setView(left: number, top: number, newZoom: number): void {
    const size = getSliceSize(newZoom);
    userView.value = {
      zoom: newZoom,
      centre: [(width.value / 2 - left) / size[0], (height.value / 2 - top) / size[1]],
    };
  }

  function zoomAt(factor: number, [x, y]: PixelPoint): void {
    const maxZoom = Math.max(2, (MAX_CELL_PIXELS * getSlice().field.width) / fittedWidth.value);
    const newZoom = clamp(zoom.value * factor, isTiled() ? TILED_ZOOM.min : 1, maxZoom);
    const { left, top } = rect.value;
    const scale = newZoom / zoom.value;
    setView(x - (x - left) * scale, y - (y - top) * scale, newZoom);
  }

  const resetView = (): void => void (userView.value = null);
  watch(isTiled, resetView);
  const pointer = useViewportControls(element, {
    drag: ([dx, dy]) => setView(rect.value.left + dx, rect.value.top + dy, zoom.value),
    zoom: zoomAt,
    reset: resetView,
    getCellSize: () => rect.value.width / getSlice().field.width,
  });
  const isDefaultView = computed(() => (isTiled() ? userView.value === null : zoom.value === 1));
  return { rect, pointer, zoom, isDefaultView, resetView };
}
