// A built solid with the player's edits applied, and their undo history. Edits never change the message.
import { EMPTY } from '#core/message/model';
import type { Build } from '#core/receiver/build';
import type { Field } from '#core/receiver/field';
import type { WorldReport } from '#core/receiver/report';
import { type FieldEdit, getEditMaterial, visitEditCells } from './edits';

/** Counts of the cells that marks held after the build, and that the player has since changed. */
export interface MarkDamage {
  /** Stamped as matter, and now something else. */
  readonly dug: number;
  /** Stamped as empty space, and now not. */
  readonly filled: number;
}

/** The cells that an edit changed, and their previous materials. */
interface CellChanges {
  readonly indices: number[];
  readonly materials: number[];
}

export class EditedField {
  readonly field: Field;
  /** Of the build, which no edit changes. */
  readonly report: WorldReport;
  readonly #edits: FieldEdit[] = [];
  readonly #undoStack: CellChanges[] = [];
  readonly #redoStack: FieldEdit[] = [];
  readonly #damage = { dug: 0, filled: 0 };

  /** Takes ownership of `field.cells`, and modifies them in place. */
  constructor({ field, report }: Build) {
    this.field = field;
    this.report = report;
  }

  get edits(): readonly FieldEdit[] {
    return this.#edits;
  }

  get canRedo(): boolean {
    return this.#redoStack.length > 0;
  }

  get damage(): MarkDamage {
    return { ...this.#damage };
  }

  /** Returns the indices of the changed cells, as `undo` and `redo` do. */
  apply(edit: FieldEdit): readonly number[] {
    this.#redoStack.length = 0;
    return this.#execute(edit);
  }

  undo(): readonly number[] {
    const edit = this.#edits.pop();
    const change = this.#undoStack.pop();
    if (!edit || !change) return [];
    change.indices.forEach((index, i) => this.#setCell(index, change.materials[i]));
    this.#redoStack.push(edit);
    return change.indices;
  }

  redo(): readonly number[] {
    const edit = this.#redoStack.pop();
    return edit ? this.#execute(edit) : [];
  }

  #execute(edit: FieldEdit): readonly number[] {
    const { cells } = this.field;
    const material = getEditMaterial(edit);
    const change: CellChanges = { indices: [], materials: [] };
    visitEditCells(edit, this.field, (index) => {
      if (cells[index] === material) return;
      change.indices.push(index);
      change.materials.push(cells[index]);
      this.#setCell(index, material);
    });
    this.#edits.push(edit);
    this.#undoStack.push(change);
    return change.indices;
  }

  #setCell(index: number, material: number): void {
    const { cells, clamps } = this.field;
    if (clamps[index] !== 0) {
      const stampedMaterial = this.report.marks[clamps[index] - 1].material;
      const delta = Number(material !== stampedMaterial) - Number(cells[index] !== stampedMaterial);
      this.#damage[stampedMaterial === EMPTY ? 'filled' : 'dug'] += delta;
    }
    cells[index] = material;
  }
}
