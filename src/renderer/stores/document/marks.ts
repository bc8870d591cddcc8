// Edits the marks of the selected stage, for both the drawing overlays and the Marks panel.
import { onKeyStroke } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { getMessageLayout } from '#core/message/layout';
import {
  Anchor,
  type Mark,
  type MarkKind,
  MAX_SECTION_COUNT,
  NO_DEPTH,
  type Position,
} from '#core/message/model';
import { moveListItem, withStage } from '#core/sender/edits';
import { isTextInput } from '../../ui/text-input';
import { useDocumentStore } from './document';
import { useSelectionStore } from './selection';
import { useToastsStore } from '../window/toasts';

export type DrawingTool = 'select' | 'dot' | 'path' | 'freehand';
export type MarkAppearance = Pick<Mark, 'material' | 'radius' | 'anchor' | 'start' | 'thickness'>;

export const useMarksStore = defineStore('marks', () => {
  const document = useDocumentStore();
  const selection = useSelectionStore();
  const tool = shallowRef<DrawingTool>('select');
  /** The appearance of the next mark. */
  const brush = shallowRef<MarkAppearance>({
    material: 1,
    radius: 30,
    anchor: Anchor.underSurface,
    start: 0,
    thickness: 1,
  });
  /** The points of the path or stroke that is being drawn. */
  const draftPath = shallowRef<Position[]>([]);
  const stageMarks = computed(() => document.message?.stages[selection.stage].marks ?? []);
  const selected = computed(() =>
    selection.mark === null ? null : (stageMarks.value.at(selection.mark) ?? null),
  );
  const hasDepth = computed(() => !document.message || getMessageLayout(document.message.version).hasDepth);

  function setStageMarks(marks: readonly Mark[], gesture?: string): void {
    if (document.message)
      document.setMessage(withStage(document.message, selection.stage, { marks }), gesture);
  }

  function insertMark(mark: Mark, index: number): void {
    if (stageMarks.value.length === MAX_SECTION_COUNT)
      return useToastsStore().showError(
        `Stage ${selection.stage + 1} already has the maximum of ${MAX_SECTION_COUNT} marks.`,
      );
    setStageMarks(stageMarks.value.toSpliced(index, 0, mark));
    selection.selectMark(index);
  }

  function addMark(kind: MarkKind, positions: Position[]): void {
    insertMark(
      { kind, spare: 0, ...brush.value, ...(hasDepth.value ? {} : NO_DEPTH), positions },
      stageMarks.value.length,
    );
  }

  function finishDraftPath(bends = draftPath.value): void {
    if (bends.length > 1) addMark('path', bends);
    tool.value = 'select';
  }

  function updateSelectedMark(changes: Partial<Mark>, gesture?: string): void {
    if (selected.value && selection.mark !== null)
      setStageMarks(stageMarks.value.with(selection.mark, { ...selected.value, ...changes }), gesture);
  }

  /** Changes the selected mark, if any, and the brush, so that the next mark matches the one last changed. */
  function setAppearance(changes: Partial<MarkAppearance>, gesture?: string): void {
    const { material, radius, anchor, start, thickness } = { ...(selected.value ?? brush.value), ...changes };
    brush.value = { material, radius, anchor, start, thickness };
    updateSelectedMark(changes, gesture);
  }

  function moveMark(fromIndex: number, toIndex: number): void {
    setStageMarks(moveListItem(stageMarks.value, fromIndex, toIndex));
    selection.selectMark(toIndex);
  }

  function removeMark(index: number): void {
    setStageMarks(stageMarks.value.toSpliced(index, 1));
    selection.selectMark(null);
  }

  watch(tool, () => (draftPath.value = []), { flush: 'sync' });
  watch(
    () => document.openCount,
    () => finishDraftPath([]),
  );
  // Listens on the window, since the user may focus a brush control between two bends.
  onKeyStroke(['Enter', 'Escape'], (event) => {
    if (
      tool.value === 'select' ||
      isTextInput(event.target) ||
      (event.key === 'Enter' && draftPath.value.length === 0)
    )
      return;
    event.preventDefault();
    finishDraftPath(event.key === 'Enter' ? draftPath.value : []);
  });

  return {
    draftPath,
    finishDraftPath,
    tool,
    brush,
    stageMarks,
    selected,
    hasDepth,
    addMark,
    insertMark,
    updateSelectedMark,
    setAppearance,
    moveMark,
    removeMark,
  };
});
