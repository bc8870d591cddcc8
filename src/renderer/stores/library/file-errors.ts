// Reports the files that a bulk operation failed on or skipped: in a toast if few, or else in a dialog.
import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { InputError } from '#core/input/result';
import { useToastsStore } from '../window/toasts';

export interface FileErrorReport {
  readonly title: string;
  /** One for each file, with its name and the cause. */
  readonly messages: readonly string[];
}

const MAX_MESSAGES_IN_TOAST = 3;

export const useFileErrorsStore = defineStore('omissions', () => {
  const dialogReport = shallowRef<FileErrorReport | null>(null);

  function reportFileErrors(title: string, messages: readonly string[]): void {
    if (messages.length > MAX_MESSAGES_IN_TOAST) dialogReport.value = { title, messages };
    else if (messages.length > 0) useToastsStore().showPersistentError([`${title}.`, ...messages].join(' '));
  }

  return { dialogReport, reportFileErrors };
});

/** Shows the first errors of a bulk operation in a toast, with the count of the rest. */
export function reportBulkErrors(title: string, errors: readonly InputError[]): void {
  if (errors.length === 0) return;
  const messages = errors.slice(0, MAX_MESSAGES_IN_TOAST).map(({ message }) => message);
  const remainder =
    errors.length > MAX_MESSAGES_IN_TOAST ? [`And ${errors.length - MAX_MESSAGES_IN_TOAST} more.`] : [];
  useToastsStore().showPersistentError([title, ...messages, ...remainder].join(' '));
}
