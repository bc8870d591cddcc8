// The solid preview's view settings. They are not part of the world, and affect no report or export.
import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import { getExtents, toGrid } from '#core/receiver/grid';
import { type Axis, type Box3, mapAxes, Z_AXIS } from '#core/util/vec3';
import { createDefaultOrbit, type OrbitCamera } from '#views/solid/camera';
import { useDocumentStore } from '../document/document';
import { useGpuStore } from './gpu';
import { usePreviewsStore } from './previews';

export type SolidViewMode = 'lit' | 'X-ray' | 'slice';

export const useViewportStore = defineStore('viewing', () => {
  const document = useDocumentStore();
  const gpu = useGpuStore();
  const preview = usePreviewsStore().getState('solid');
  const selectedMode = ref<SolidViewMode>('lit');
  const mode = computed({
    get: () => (gpu.context === null ? 'slice' : selectedMode.value),
    set(newMode) {
      selectedMode.value = newMode;
      isPlanView.value = false;
    },
  });
  const isPlanView = ref(false);
  const tidy = ref(true);
  const tiled = ref(false);
  const allMarks = ref(false);
  const backdrop = ref(true);
  const hiddenMaterials = ref<number[]>([]);
  /** In degrees. Left of the viewer and above the horizon, so that the two near faces are never both unlit. */
  const sun = reactive({ azimuth: 80, elevation: 40 });
  const field = computed(() => (tidy.value ? preview.preview?.tidyField : preview.preview?.field));
  /** The solid's extent along each axis. */
  const extents = computed(() =>
    getExtents(field.value ?? toGrid({ shape: 'solid', size: document.previewSizes.solid })),
  );

  // The cuts and the slice are fractions of each extent, so that they keep their position when the grid changes.
  const cutFractions = shallowRef<Box3>({ low: [0, 0, 0], high: [1, 1, 1] });
  const clipBox = computed((): Box3 => {
    const high = mapAxes((axis) =>
      Math.max(1, Math.round(cutFractions.value.high[axis] * extents.value[axis])),
    );
    const low = mapAxes((axis) =>
      Math.min(high[axis] - 1, Math.round(cutFractions.value.low[axis] * extents.value[axis])),
    );
    return { low, high };
  });
  const sliceAxis = ref<Axis>(Z_AXIS);
  const sliceFraction = ref(0.6);
  const slice = computed({
    get: () => Math.round(sliceFraction.value * (extents.value[sliceAxis.value] - 1)),
    set: (layer) => (sliceFraction.value = layer / (extents.value[sliceAxis.value] - 1)),
  });

  /** Keeps the cells from `low` (included) to `high` (excluded) on one axis. */
  function setClipRange(cutAxis: Axis, low: number, high: number): void {
    const moveCorner = (side: keyof Box3, newValue: number): Box3['low'] =>
      mapAxes((axis) => (axis === cutAxis ? newValue / extents.value[axis] : cutFractions.value[side][axis]));
    cutFractions.value = { low: moveCorner('low', low), high: moveCorner('high', high) };
  }

  function resetVisibility(): void {
    cutFractions.value = { low: [0, 0, 0], high: [1, 1, 1] };
    hiddenMaterials.value = [];
  }

  /** The framed height only grows during editing, so that the camera does not move up and down. */
  const framing = computed<{ openCount: number; height: number } | undefined>((previous) => {
    if (!preview.preview || preview.previewBytes !== document.bytes) return previous;
    const height = Math.ceil(8 * preview.preview.heightFraction) / 8;
    const openCount = document.openCount;
    return previous?.openCount === openCount && previous.height >= height ? previous : { openCount, height };
  });
  const perspective = ref(true);
  /** Null until the user moves the camera. */
  const userOrbit = shallowRef<OrbitCamera | null>(null);
  const resetCamera = (): void => void (userOrbit.value = null);
  const orbit = computed({
    get: () => userOrbit.value ?? createDefaultOrbit(perspective.value, framing.value?.height),
    set: (newValue) => (userOrbit.value = newValue),
  });
  // An orthographic view is isometric only from a corner, so snap to the nearest one.
  watch(perspective, (newValue) => {
    if (!userOrbit.value) return;
    const { azimuth, pitch } = createDefaultOrbit(newValue);
    const corner = azimuth + (Math.PI / 2) * Math.round((userOrbit.value.azimuth - azimuth) / (Math.PI / 2));
    userOrbit.value = {
      ...userOrbit.value,
      perspective: newValue,
      ...(newValue ? {} : { azimuth: corner, pitch }),
    };
  });

  // Resets the view for a new world, since cuts and hidden materials from the last one are easy to overlook.
  watch(
    () => document.openCount,
    () => {
      resetVisibility();
      resetCamera();
    },
  );

  return {
    mode,
    isPlanView,
    tidy,
    tiled,
    allMarks,
    backdrop,
    hiddenMaterials,
    sun,
    field,
    extents,
    clipBox,
    setClipRange,
    resetVisibility,
    sliceAxis,
    slice,
    perspective,
    orbit,
    resetCamera,
  };
});
