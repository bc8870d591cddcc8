import { useVirtualList, type UseVirtualListReturn } from '@vueuse/core';
import { type Ref, watch } from 'vue';

/**
 * A virtual list that stays in view when it shrinks. `useVirtualList` derives its top margin from `scrollTop`, so the
 * browser never clamps a `scrollTop` beyond the last row, and the list is blank.
 */
export function useFixedHeightList<Row>(
  rows: Ref<readonly Row[]>,
  rowHeight: number,
): UseVirtualListReturn<Row> {
  const virtualList = useVirtualList(rows, { itemHeight: rowHeight });
  const { ref: container, onScroll } = virtualList.containerProps;
  watch(
    () => rows.value.length,
    (rowCount) => {
      if (!container.value) return;
      const maxScrollTop = Math.max(0, rowCount * rowHeight - container.value.clientHeight);
      container.value.scrollTop = Math.min(container.value.scrollTop, maxScrollTop);
      onScroll();
    },
  );
  return virtualList;
}
