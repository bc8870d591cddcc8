// The selected field, mark or stage, shared by all views.
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import { listBitFieldsAt, listBitFields, getSectionPath } from '#core/message/bit-fields';
import { type MessageOutline, type MessageSection, findSectionIndex } from '#core/message/outline';
import { useDocumentStore } from './document';

/** What made the selection. An editor does not move its cursor for its own selections. */
export type SelectionOrigin = 'hex' | 'source' | 'elsewhere';

export interface SelectedRange {
  readonly offset: number;
  readonly length: number;
  readonly part: MessageSection;
  /** The path of a field or a part. Absent when a single byte is selected. */
  readonly path?: string;
}

export function getSelectionPath(part: MessageSection): string {
  return getSectionPath(part) || 'header';
}

function resolvePath(outline: MessageOutline, path: string, names: readonly string[]): SelectedRange | null {
  const [stage, mark] = (/^stages\[(\d+)\](?:\.marks\[(\d+)\])?/.exec(path) ?? []).slice(1).map(Number);
  const matchesPath = (part: MessageSection): boolean =>
    part.type === 'header'
      ? stage === undefined
      : part.stage === stage && (part.type === 'mark' ? part.mark === mark : Number.isNaN(mark));
  const part = outline.sections.find(matchesPath);
  if (!part) return null;
  const field = listBitFields(outline, part, names).find((candidate) => candidate.path === path);
  return field
    ? { ...field, part }
    : { offset: part.offset, length: part.end - part.offset, part, path: getSelectionPath(part) };
}

export const useSelectionStore = defineStore('selection', () => {
  const document = useDocumentStore();
  const lastRequest = shallowRef<{ target: string | number; origin: SelectionOrigin } | null>(null);

  const current = computed((): SelectedRange | null => {
    const { outline, names } = document;
    const target = lastRequest.value?.target;
    if (typeof target === 'string') return resolvePath(outline, target, names);
    return target === undefined
      ? null
      : { offset: target, length: 1, part: outline.sections[findSectionIndex(outline, target)] };
  });

  const selectedPaths = computed(() => {
    const selected = current.value;
    if (!selected) return [];
    return selected.path
      ? [selected.path]
      : listBitFieldsAt(document.outline, selected.offset, document.names).map(({ path }) => path);
  });

  /** The stage of the latest selection. Initially the last stage, which determines the final terrain. */
  const lastStageIndex = shallowRef(Infinity);
  const stage = computed(() => Math.min(lastStageIndex.value, (document.message?.stages.length ?? 1) - 1));
  const mark = computed(() =>
    current.value?.part.type === 'mark' && document.message ? current.value.part.mark : null,
  );

  /** `target` is a field path or a byte offset. */
  function selectTarget(target: string | number | null, origin: SelectionOrigin = 'elsewhere'): void {
    lastRequest.value = target === null ? null : { target, origin };
  }

  function isPathSelected(path: string): boolean {
    return selectedPaths.value.includes(path);
  }

  function selectMark(index: number | null): void {
    selectTarget(`stages[${stage.value}]${index === null ? '' : `.marks[${index}]`}`);
  }

  watch(
    () => (current.value && current.value.part.type !== 'header' ? current.value.part.stage : null),
    (index) => (lastStageIndex.value = index ?? lastStageIndex.value),
    { flush: 'sync' },
  );
  watch(
    () => document.openCount,
    () => {
      lastRequest.value = null;
      lastStageIndex.value = Infinity;
    },
    { flush: 'sync' },
  );

  return {
    lastRequest,
    current,
    selectedPaths,
    stage,
    mark,
    isPathSelected,
    selectTarget,
    selectMark,
  };
});
