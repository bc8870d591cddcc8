// Derives the solid preview's scene, and the marks that it highlights, from the stores.
import { computed, type ComputedRef } from 'vue';
import type { Field } from '#core/receiver/field';
import type { WorldReport, Survival } from '#core/receiver/report';
import type { SolidScene } from '#views/solid/scene';
import { useDocumentStore } from '../../stores/document/document';
import { usePreviewsStore } from '../../stores/previews/previews';
import { useSelectionStore } from '../../stores/document/selection';
import { useViewportStore } from '../../stores/previews/viewport';
import { isDark } from '../../ui/theme';

const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;

/** The report's entry for the mark that holds the cell at `index`. */
export function findOwningMark(
  { clamps }: Field,
  { marks }: WorldReport,
  index: number,
): Survival | undefined {
  return clamps[index] === 0 ? undefined : marks[clamps[index] - 1];
}

/** The selected mark's number in the solid's clamps, or 0. */
export function useSelectedMarkNumber(): ComputedRef<number> {
  const selection = useSelectionStore();
  const state = usePreviewsStore().getState('solid');
  return computed(() => {
    const marks = state.preview?.report.marks ?? [];
    return 1 + marks.findIndex(({ stage, mark }) => stage === selection.stage && mark === selection.mark);
  });
}

/** The value changes identity only when the image would differ. */
export function useSolidScene(getField: () => Field): ComputedRef<SolidScene> {
  const document = useDocumentStore();
  const viewing = useViewportStore();
  const selectedMark = useSelectedMarkNumber();
  const state = usePreviewsStore().getState('solid');
  const vocabulary = computed(() => document.vocabulary);

  return computed(() => {
    const { orbit, sun, allMarks, mode, backdrop } = viewing;
    return {
      field: getField(),
      vocabulary: vocabulary.value,
      camera: orbit,
      clipBox: viewing.clipBox,
      hiddenMaterials: [...viewing.hiddenMaterials],
      sun: { azimuth: orbit.azimuth + toRadians(sun.azimuth), elevation: toRadians(sun.elevation) },
      ...((allMarks || selectedMark.value > 0) && {
        marks: { clamps: getField().clamps, selected: selectedMark.value, highlightsAll: allMarks },
      }),
      ...(mode === 'X-ray' && { xray: { counts: state.preview?.report.counts ?? [] } }),
      ...(backdrop && { backdrop: isDark.value ? 'dark' : 'light' }),
    };
  });
}
