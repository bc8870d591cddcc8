import { usePreferredDark } from '@vueuse/core';
import { computed, ref, watchEffect } from 'vue';
import type { Layout } from '#main/api/types';

export const theme = ref<Layout['theme']>('system');
const systemIsDark = usePreferredDark();

/** Follows the system until the user chooses the opposite theme. */
export const isDark = computed({
  get: () => (theme.value === 'system' ? systemIsDark.value : theme.value === 'dark'),
  set: (dark) => (theme.value = dark === systemIsDark.value ? 'system' : dark ? 'dark' : 'light'),
});

// Synchronous, because the editors and canvases read their colours from the computed style.
watchEffect(() => document.documentElement.classList.toggle('dark', isDark.value), { flush: 'sync' });
