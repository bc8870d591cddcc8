// Detects text inputs, which keep their own keys, paste and undo, and commits their pending text.
export function isTextInput(target: EventTarget | null): target is Element {
  const selector =
    'input:not([type=range], [type=checkbox], [type=radio], [type=color]), textarea, .monaco-editor';
  return target instanceof Element && target.closest(selector) !== null;
}

/** An input that does not edit the document, such as the search, uses the browser's undo. */
export function hasOwnUndo(target: EventTarget | null): boolean {
  return isTextInput(target) && !target.closest('[data-undoes-document]');
}

/** Commits the focused input's text by blurring and refocusing it. */
export function commitFocusedInput(): void {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement)) return;
  input.blur();
  input.focus();
  // The focus started a new draft in a DraftInput, which would hide what the command changes.
  if (isTextInput(input)) input.dispatchEvent(new Event('change'));
}
