// The hex editor's decorations, markers, hovers and folding ranges.
import type { InputError } from '#core/input/result';
import { formatFieldBits, listBitFieldsAt, listBitFields } from '#core/message/bit-fields';
import type { MessageNotice } from '#core/message/notices';
import { type MessageOutline, findSectionIndex, getSectionName } from '#core/message/outline';
import type { ByteMap } from './byte-map';
import { getLineLabel } from './hex-layout';
import { monaco } from './monaco';

type Decoration = monaco.editor.IModelDeltaDecoration;

/** A message can have millions of bytes and warnings, so only visible lines are decorated, and both are capped. */
const MAX_DECORATED_BYTES = 4000;
const MAX_WARNING_MARKERS = 500;
const LABEL_COLUMN = { mark: 30, other: 21 };

export function decorateLines(
  byteMap: ByteMap,
  outline: MessageOutline,
  names: string[],
  firstLine: number,
  lastLine: number,
): Decoration[] {
  const startOffset = byteMap.getLineBytes(firstLine)[0];
  const endOffset = Math.min(byteMap.getLineBytes(lastLine)[1], startOffset + MAX_DECORATED_BYTES);
  const decorations: Decoration[] = [];
  let decoratedEnd = byteMap.first;
  for (const part of outline.sections.slice(
    findSectionIndex(outline, startOffset),
    findSectionIndex(outline, endOffset) + 1,
  )) {
    for (const { offset, length, group } of listBitFields(outline, part, names)) {
      if (offset + length <= decoratedEnd || offset >= byteMap.end) continue;
      decorations.push({
        range: byteMap.getEditorRange(offset, length),
        options: { inlineClassName: `field-${group}` },
      });
      decoratedEnd = offset + length;
    }
  }

  for (let line = firstLine; line <= lastLine; line++) {
    const [lineStart, lineEnd] = byteMap.getLineBytes(line);
    const label = lineStart < lineEnd ? getLineLabel(outline, lineStart) : null;
    if (label === null) continue;
    const column = byteMap.model.getLineMaxColumn(line);
    const content =
      '\u00a0'.repeat(
        Math.max(2, (label.startsWith('mark') ? LABEL_COLUMN.mark : LABEL_COLUMN.other) - column),
      ) + label;
    const after = {
      content,
      inlineClassName: 'line-label',
      cursorStops: monaco.editor.InjectedTextCursorStops.None,
    };
    decorations.push({
      range: new monaco.Range(line, column, line, column),
      options: { after, showIfCollapsed: true },
    });
  }
  return decorations;
}

export function createHexMarkers(
  byteMap: ByteMap,
  error: InputError | null,
  warnings: readonly MessageNotice[],
): monaco.editor.IMarkerData[] {
  const markers = warnings
    .filter(({ offset }) => byteMap.containsOffset(offset))
    .slice(0, MAX_WARNING_MARKERS)
    .map(({ offset, message }) =>
      createEditorMarker(byteMap.getEditorRange(offset), message, monaco.MarkerSeverity.Warning),
    );
  if (!error || !byteMap.containsOffset(error.offset ?? 0)) return markers;
  const offset = error.offset ?? 0;
  const length = error.code === 'trailing-bytes' ? byteMap.end - offset : 1;
  return [
    ...markers,
    createEditorMarker(byteMap.getEditorRange(offset, length), error.message, monaco.MarkerSeverity.Error),
  ];
}

export function createEditorMarker(
  range: monaco.IRange,
  message: string,
  severity: monaco.MarkerSeverity,
): monaco.editor.IMarkerData {
  const { startLineNumber, startColumn, endLineNumber, endColumn } = range;
  return { startLineNumber, startColumn, endLineNumber, endColumn, message, severity };
}

export function createByteHover(
  byteMap: ByteMap,
  outline: MessageOutline,
  names: string[],
  position: monaco.IPosition,
): monaco.languages.Hover | null {
  const offset = byteMap.findByteAt(position);
  const fields = offset === null ? [] : listBitFieldsAt(outline, offset, names);
  if (offset === null || fields.length === 0) return null;
  const width = Math.max(...fields.map(({ label }) => label.length));
  const rows = fields.map(
    (field) => `${formatFieldBits(field)}  ${field.label.padEnd(width)}  ${field.raw} = ${field.meaning}`,
  );
  // Markdown renders an indented block verbatim, so a material's name cannot inject markup.
  const block = rows.map((row) => `    ${row.replace(/[\r\n]/g, ' ')}`).join('\n');
  const title = `Byte ${offset}, in ${getSectionName(outline.sections[findSectionIndex(outline, offset)])}`;
  return { range: byteMap.getEditorRange(offset), contents: [{ value: `${title}\n\n${block}` }] };
}

/** One range for each stage with its marks, and one for each mark that spans several lines. */
export function computeFoldingRanges(
  byteMap: ByteMap,
  outline: MessageOutline,
): monaco.languages.FoldingRange[] {
  const parts = outline.sections.slice(
    findSectionIndex(outline, byteMap.first),
    findSectionIndex(outline, byteMap.end - 1) + 1,
  );
  const stageEnds = new Map(parts.map((part) => [part.type === 'header' ? -1 : part.stage, part.end]));
  return parts.flatMap((part) => {
    const end = part.type === 'stage' ? (stageEnds.get(part.stage) ?? part.end) : part.end;
    const { startLineNumber, endLineNumber } = byteMap.getEditorRange(part.offset, end - part.offset);
    return endLineNumber > startLineNumber ? { start: startLineNumber, end: endLineNumber } : [];
  });
}
