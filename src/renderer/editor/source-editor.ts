// Two-way binding between a Monaco editor and the document's source text.
import { computed, type Ref, watch } from 'vue';
import { parseSource } from '#core/sender/source/parse';
import type { SourceLocation } from '#core/sender/source/json-tree-reader';
import { createSourceSchema } from '#core/sender/source/schema';
import { useDocumentStore } from '../stores/document/document';
import { getSelectionPath, useSelectionStore } from '../stores/document/selection';
import { createEditorMarker } from './annotations';
import { bindEditor, createTextRange } from './bound-editor';
import { jsonDefaults, monaco } from './monaco';

const MAX_HINT_COUNT = 5000;

/** The innermost range that contains `offset`. An offset in a key resolves to that key's value. */
function findRangeAt(
  places: readonly SourceLocation[],
  text: string,
  offset: number,
): SourceLocation | undefined {
  const valueOffset = offset + (/^[^"\n]*"\s*:\s*/.exec(text.slice(offset, offset + 200))?.[0].length ?? 0);
  const enclosing = places.filter(
    (range) => range.offset <= valueOffset && valueOffset <= range.offset + range.length,
  );
  return enclosing.sort((a, b) => a.length - b.length)[0];
}

export function mountSourceEditor(container: HTMLElement, text: Readonly<Ref<string>>): void {
  const document = useDocumentStore();
  const selection = useSelectionStore();
  const parsed = computed(() => {
    const places: SourceLocation[] = [];
    return { ...parseSource(text.value, document.names, places), places };
  });

  const options = {
    ariaLabel: 'Source text',
    lineNumbersMinChars: 3,
    tabFocusMode: false,
    // Excludes `.` and `-`, so that a double click selects a whole number.
    wordSeparators: '{}[]":,/*+',
    wordWrap: 'on',
    wrappingIndent: 'indent',
  } as const;
  const { editor, model, setText, highlight } = bindEditor(container, 'json', options, {
    onInput: (typedText) => document.typeSource(typedText),
    onCursorMove(position) {
      const range = findRangeAt(parsed.value.places, text.value, model.getOffsetAt(position));
      if (range && !document.sourceIsDraft) selection.selectTarget(range.path, 'source');
    },
  });
  const hints = editor.createDecorationsCollection();

  function updateAnnotations(): void {
    const { errors: problems, warnings: notices, places } = parsed.value;
    const markers = (text.value === '' ? [] : [...problems, ...notices]).map(
      ({ offset, length, message: cause }, index) =>
        createEditorMarker(
          createTextRange(model, offset, offset + length),
          cause[0].toUpperCase() + cause.slice(1),
          index < problems.length ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
        ),
    );
    monaco.editor.setModelMarkers(model, 'ninety', markers);
    hints.set(
      places.slice(0, MAX_HINT_COUNT).flatMap(({ offset, length, quantized: becomes }) => {
        if (!becomes || (becomes.raw === 0 && becomes.value === 0 && !becomes.rounded)) return [];
        const content = `${becomes.rounded ? `≈${becomes.value} ` : ''}▸${becomes.raw}`;
        const after = {
          content,
          inlineClassName: 'raw-value-hint',
          cursorStops: monaco.editor.InjectedTextCursorStops.Left,
        };
        return { range: createTextRange(model, offset, offset + length), options: { after } };
      }),
    );
  }

  function highlightSelection(reveal: boolean): void {
    const { current, lastRequest: pointed } = selection;
    if (!current || pointed?.origin === 'source') return highlight(null, false);
    const paths = [...selection.selectedPaths, getSelectionPath(current.part)];
    const [range] = paths.flatMap(
      (path) => parsed.value.places.find((candidate) => candidate.path === path) ?? [],
    );
    highlight(range ? createTextRange(model, range.offset, range.offset + range.length) : null, reveal);
  }

  const registerSchema = (names: string[]): void => {
    const schemas = [{ uri: 'ninety://source', fileMatch: ['*'], schema: createSourceSchema(names) }];
    jsonDefaults.setDiagnosticsOptions({
      validate: false,
      allowComments: true,
      enableSchemaRequest: false,
      schemas,
    });
  };
  watch(() => document.names, registerSchema, { immediate: true });
  const syncEditor = (): void => {
    setText(text.value);
    updateAnnotations();
    highlightSelection(false);
  };
  watch(parsed, syncEditor, { immediate: true });
  watch(
    () => selection.lastRequest,
    () => highlightSelection(true),
    { immediate: true, flush: 'post' },
  );
}
