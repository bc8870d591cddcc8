// Two-way binding between a Monaco editor and the document's bytes.
import { useEventListener } from '@vueuse/core';
import { concatBytes } from '@noble/hashes/utils.js';
import { computed, onScopeDispose, type Ref, watch } from 'vue';
import { parseHex } from '#core/message/paste/hex';
import type { MessageNotice } from '#core/message/notices';
import { parseReplacementPaste } from '#core/message/paste/parse';
import { NOTICE_FIX_LABELS, fixNotice } from '#core/sender/edits';
import { useDocumentStore } from '../stores/document/document';
import { useSelectionStore } from '../stores/document/selection';
import {
  decorateLines,
  computeFoldingRanges,
  createByteHover,
  createEditorMarker,
  createHexMarkers,
} from './annotations';
import { bindEditor, createTextRange } from './bound-editor';
import { ByteMap } from './byte-map';
import { formatHex, type HexPage } from './hex-layout';
import { HEX_LANGUAGE, monaco } from './monaco';

const FIX_COMMAND_ID = 'ninety.fixNotice';

function registerQuickFixes(getByteMap: () => ByteMap | null): monaco.IDisposable[] {
  const document = useDocumentStore();
  const applyFix = (_: unknown, warning: MessageNotice): void =>
    void (document.message && document.setMessage(fixNotice(document.message, warning)));
  return [
    monaco.editor.registerCommand(FIX_COMMAND_ID, applyFix),
    monaco.languages.registerCodeActionProvider(HEX_LANGUAGE, {
      provideCodeActions(_, range) {
        const offset = document.message && getByteMap()?.findByteAt(range.getStartPosition());
        const actions = document.warnings
          .filter((warning) => warning.offset === offset)
          .map((warning) => {
            const title = `${NOTICE_FIX_LABELS[warning.code]} (${warning.code})`;
            return { title, kind: 'quickfix', command: { id: FIX_COMMAND_ID, title, arguments: [warning] } };
          });
        return { actions, dispose: () => undefined };
      },
    }),
  ];
}

export function mountHexEditor(container: HTMLElement, page: Readonly<Ref<HexPage>>): void {
  const document = useDocumentStore();
  const selection = useSelectionStore();
  const text = computed(() => document.typedHex?.text ?? formatHex(document.outline, page.value));
  /** Null while the text is not hex. */
  let byteMap: ByteMap | null = null;
  let gutterOffsets = '';

  const options = {
    ariaLabel: 'Message bytes in hex',
    placeholder: 'Paste a link, base64url or hex',
    quickSuggestions: false,
  };
  const { editor, model, setText, highlight } = bindEditor(container, HEX_LANGUAGE, options, {
    onInput(typedText) {
      const { bytes } = document;
      const { from, to } = page.value;
      const parsed = parseHex(typedText);
      const editedBytes = parsed.ok
        ? concatBytes(bytes.subarray(0, from), parsed.value.bytes, bytes.subarray(to))
        : null;
      document.typeHex(
        { text: typedText, from, tail: bytes.length - to, error: parsed.ok ? null : parsed.error },
        editedBytes,
      );
      updateAnnotations();
    },
    onCursorMove: (position) => selection.selectTarget(byteMap?.findByteAt(position) ?? null, 'hex'),
  });
  const decorations = editor.createDecorationsCollection();

  function formatLineOffset(line: number): string {
    const [from, to] = byteMap && line <= model.getLineCount() ? byteMap.getLineBytes(line) : [0, 0];
    return from < to ? String(from) : '';
  }

  /** A new `lineNumbers` function makes Monaco redraw the gutter, which takes 1 ms, so skip it if nothing changed. */
  function updateGutter({ end }: ByteMap): void {
    const offsets = Array.from({ length: model.getLineCount() }, (_, line) =>
      formatLineOffset(line + 1),
    ).join();
    if (offsets === gutterOffsets) return;
    gutterOffsets = offsets;
    editor.updateOptions({
      lineNumbers: (line) => formatLineOffset(line),
      lineNumbersMinChars: String(end).length + 1,
    });
  }

  function decorateVisibleLines(): void {
    const current = byteMap;
    if (!current) return;
    const { outline, names } = document;
    const ranges = editor.getVisibleRanges();
    decorations.set(
      ranges.flatMap(({ startLineNumber, endLineNumber }) =>
        decorateLines(current, outline, names, startLineNumber, endLineNumber),
      ),
    );
  }

  function updateAnnotations(): void {
    const parsed = parseHex(model.getValue());
    byteMap = parsed.ok ? new ByteMap(model, parsed.value.textOffsets, page.value.from) : null;
    if (byteMap) {
      monaco.editor.setModelMarkers(
        model,
        'ninety',
        createHexMarkers(byteMap, document.error, document.warnings),
      );
      updateGutter(byteMap);
      decorateVisibleLines();
    } else if (!parsed.ok) {
      const { offset, message } = parsed.error;
      const range = createTextRange(model, offset ?? 0, (offset ?? 0) + 1);
      monaco.editor.setModelMarkers(model, 'ninety', [
        createEditorMarker(range, message, monaco.MarkerSeverity.Error),
      ]);
    }
  }

  function highlightSelection(reveal: boolean): void {
    const { current, lastRequest: pointed } = selection;
    const isInPage =
      byteMap && current && pointed?.origin !== 'hex' && byteMap.containsOffset(current.offset);
    highlight(
      byteMap && current && isInPage ? byteMap.getEditorRange(current.offset, current.length) : null,
      reveal,
    );
  }

  editor.onDidScrollChange(decorateVisibleLines);
  editor.onDidLayoutChange(decorateVisibleLines);
  editor.onDidChangeHiddenAreas(decorateVisibleLines);
  const providers = [
    monaco.languages.registerHoverProvider(HEX_LANGUAGE, {
      provideHover: (_, position) =>
        byteMap && createByteHover(byteMap, document.outline, document.names, position),
    }),
    monaco.languages.registerFoldingRangeProvider(HEX_LANGUAGE, {
      provideFoldingRanges: () => byteMap && computeFoldingRanges(byteMap, document.outline),
    }),
    ...registerQuickFixes(() => byteMap),
  ];
  onScopeDispose(() => providers.forEach((provider) => provider.dispose()));

  const pasteWholeMessage = (event: ClipboardEvent): void => {
    const bytes = editor.hasTextFocus()
      ? parseReplacementPaste(event.clipboardData?.getData('text/plain') ?? '', document.bytes)
      : null;
    if (!bytes) return;
    event.preventDefault();
    event.stopPropagation();
    document.paste(bytes);
  };
  useEventListener(container, 'paste', pasteWholeMessage, { capture: true });

  const syncEditor = (): void => {
    setText(text.value);
    updateAnnotations();
    highlightSelection(false);
  };
  watch([text, () => document.outline], syncEditor, { immediate: true });
  watch(
    () => selection.lastRequest,
    () => highlightSelection(true),
    { immediate: true, flush: 'post' },
  );
}
