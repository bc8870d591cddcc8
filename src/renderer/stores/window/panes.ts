// The window's layout, and its persistence between launches.
import { watchThrottled } from '@vueuse/core';
import pLimit from 'p-limit';
import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { Layout } from '#main/api/types';
import { callApi, createApiClient } from '../../api-client';
import { theme } from '../../ui/theme';

const WRITE_INTERVAL_MS = 300;

export const usePanesStore = defineStore('panes', () => ({
  editor: ref<Layout['editor']>('bytes'),
  lowerTab: ref('report'),
  sizes: ref<Layout['sizes']>({}),
  /** The title of the maximized pane. */
  maximized: ref<string | null>(null),
  isShortcutsDialogOpen: ref(false),
}));

/** Restores the saved layout and saves each change. Failures are ignored, since a layout is not the user's data. */
export async function persistLayout(): Promise<void> {
  const routes = createApiClient(location.href).layout;
  const panes = usePanesStore();
  const savedLayout = await callApi(routes.$get());
  if (savedLayout.ok) {
    theme.value = savedLayout.value.theme;
    panes.editor = savedLayout.value.editor;
    panes.lowerTab = savedLayout.value.lower;
    panes.sizes = savedLayout.value.sizes;
  }

  const getLayout = (): Layout => ({
    theme: theme.value,
    editor: panes.editor,
    lower: panes.lowerTab,
    sizes: { ...panes.sizes },
  });
  const enqueue = pLimit(1);
  watchThrottled(getLayout, (json) => enqueue(() => callApi(routes.$put({ json }))), {
    throttle: WRITE_INTERVAL_MS,
  });
}
