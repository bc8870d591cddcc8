import { createTextRange } from './bound-editor';
import type { monaco } from './monaco';

/** Maps between byte offsets and positions in the editor. Offsets are relative to the message, not to the page. */
export class ByteMap {
  readonly end: number;

  constructor(
    readonly model: monaco.editor.ITextModel,
    private readonly textOffsets: Uint32Array,
    readonly first: number,
  ) {
    this.end = first + textOffsets.length;
  }

  containsOffset(offset: number): boolean {
    return offset >= this.first && offset <= this.end;
  }

  /** The offset of the byte whose digits contain or adjoin `position`. */
  findByteAt(position: monaco.IPosition): number | null {
    const textOffset = this.model.getOffsetAt(position);
    const index = this.#findLowerBound(textOffset + 1) - 1;
    return index >= 0 && textOffset <= this.textOffsets[index] + 2 ? this.first + index : null;
  }

  /** The half-open range of the bytes that start on a line. */
  getLineBytes(lineNumber: number): [number, number] {
    const getByteOffset = (column: number): number =>
      this.first + this.#findLowerBound(this.model.getOffsetAt({ lineNumber, column }));
    return [getByteOffset(1), getByteOffset(this.model.getLineMaxColumn(lineNumber))];
  }

  /** An offset past the end is clamped to the last byte, where a truncated message's error is shown. */
  getEditorRange(offset: number, length = 1): monaco.Range {
    const getTextOffset = (byte: number): number =>
      this.textOffsets[Math.min(byte, this.end - 1) - this.first] ?? 0;
    return createTextRange(this.model, getTextOffset(offset), getTextOffset(offset + length - 1) + 2);
  }

  /** The index of the first byte whose digits start at or after `textOffset`. */
  #findLowerBound(textOffset: number): number {
    let low = 0;
    for (let high = this.textOffsets.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.textOffsets[middle] < textOffset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
