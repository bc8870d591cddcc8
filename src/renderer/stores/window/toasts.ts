import { defineStore } from 'pinia';
import { shallowRef } from 'vue';

export interface Toast {
  readonly text: string;
  readonly isError: boolean;
}

const SHORT_DURATION_MS = 3000;
const LONG_DURATION_MS = 10_000;

export const useToastsStore = defineStore('toasts', () => {
  const visibleToasts = shallowRef<Toast[]>([]);

  function dismiss(toast: Toast): void {
    visibleToasts.value = visibleToasts.value.filter((other) => other !== toast);
  }

  function showToast(toast: Toast, durationMs?: number): void {
    visibleToasts.value = [...visibleToasts.value.filter(({ text }) => text !== toast.text).slice(-2), toast];
    if (durationMs !== undefined) setTimeout(dismiss, durationMs, toast);
  }

  return {
    visibleToasts,
    dismiss,
    showInfo: (text: string): void => showToast({ text, isError: false }, SHORT_DURATION_MS),
    /** For information that takes longer to read. */
    showLongInfo: (text: string): void => showToast({ text, isError: false }, LONG_DURATION_MS),
    showError: (text: string): void => showToast({ text, isError: true }, LONG_DURATION_MS),
    /** For a risk of data loss: it stays until it is dismissed. */
    showPersistentError: (text: string): void => showToast({ text, isError: true }),
  };
});
