// A Monaco editor bound to text that the document owns. Undo is the document's, so the editor keeps no history.
import { onScopeDispose, watch } from 'vue';
import { isDark } from '../ui/theme';
import { applyPageTheme, monaco } from './monaco';

const EDITOR_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  fontSize: 12,
  lineHeight: 19,
  padding: { top: 6 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  occurrencesHighlight: 'off',
  selectionHighlight: false,
  colorDecorators: false,
  links: false,
  unicodeHighlight: { ambiguousCharacters: false },
  wordBasedSuggestions: 'off',
  acceptSuggestionOnCommitCharacter: false,
  guides: { indentation: false },
  lineDecorationsWidth: 0,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlight: 'none',
  renderWhitespace: 'none',
  scrollBeyondLastLine: false,
  scrollBeyondLastColumn: 0,
  scrollbar: { verticalScrollbarSize: 9, horizontalScrollbarSize: 9, useShadows: false },
  // Tab moves the focus, so that keyboard users can leave the editor.
  tabFocusMode: true,
  dropIntoEditor: { enabled: false },
  // A blinking cursor would repaint an idle window.
  cursorBlinking: 'solid',
};

export interface BoundEditor {
  readonly editor: monaco.editor.IStandaloneCodeEditor;
  readonly model: monaco.editor.ITextModel;
  /** Replaces only the range that differs, which preserves the cursor, the folds and the scroll position. */
  readonly setText: (text: string) => void;
  /** Highlights `range`, or clears the highlight if it is null. `reveal` also scrolls to it. */
  readonly highlight: (range: monaco.Range | null, reveal: boolean) => void;
}

export interface EditorListeners {
  onInput(text: string): void;
  onCursorMove(position: monaco.Position): void;
}

export function createTextRange(
  model: monaco.editor.ITextModel,
  startOffset: number,
  endOffset: number,
): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(startOffset), model.getPositionAt(endOffset));
}

/** Must be called in an effect scope, which disposes of the editor. */
export function bindEditor(
  container: HTMLElement,
  language: string,
  options: monaco.editor.IEditorOptions,
  listeners: EditorListeners,
): BoundEditor {
  watch(isDark, applyPageTheme, { immediate: true, flush: 'post' });
  const model = monaco.editor.createModel('', language);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({
    tabSize: 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  const editor = monaco.editor.create(container, { ...EDITOR_OPTIONS, ...options, model });
  const highlights = editor.createDecorationsCollection();
  let isSettingText = false;

  model.onDidChangeContent(() => isSettingText || listeners.onInput(model.getValue()));
  editor.onDidChangeCursorPosition(({ position, source }) => {
    if (source === 'mouse' || source === 'keyboard') listeners.onCursorMove(position);
  });
  onScopeDispose(() => [editor, model].forEach((disposable) => disposable.dispose()));

  function setText(text: string): void {
    const oldText = model.getValue();
    if (oldText === text) return;
    const minLength = Math.min(oldText.length, text.length);
    let prefixLength = 0;
    let suffixLength = 0;
    while (prefixLength < minLength && oldText[prefixLength] === text[prefixLength]) prefixLength++;
    while (
      suffixLength < minLength - prefixLength &&
      oldText[oldText.length - 1 - suffixLength] === text[text.length - 1 - suffixLength]
    )
      suffixLength++;
    // Monaco does not split a surrogate pair.
    if (/[\ud800-\udbff]/.test(oldText.charAt(prefixLength - 1))) prefixLength--;
    if (/[\udc00-\udfff]/.test(oldText.charAt(oldText.length - suffixLength))) suffixLength--;
    isSettingText = true;
    model.applyEdits([
      {
        range: createTextRange(model, prefixLength, oldText.length - suffixLength),
        text: text.slice(prefixLength, text.length - suffixLength),
      },
    ]);
    isSettingText = false;
    if (oldText === '') editor.setPosition({ lineNumber: 1, column: 1 });
    if (oldText === '' || !editor.hasTextFocus()) return;
    // The change is an undo or a paste, so move the cursor to it.
    editor.setPosition(model.getPositionAt(text.length - suffixLength));
    editor.revealPositionInCenterIfOutsideViewport(model.getPositionAt(prefixLength));
  }

  function highlight(range: monaco.Range | null, reveal: boolean): void {
    highlights.set(range ? [{ range, options: { className: 'selected-text' } }] : []);
    if (!range || !reveal) return;
    editor.setPosition(range.getStartPosition());
    editor.revealRangeInCenterIfOutsideViewport(range, monaco.editor.ScrollType.Immediate);
  }

  return { editor, model, setText, highlight };
}
