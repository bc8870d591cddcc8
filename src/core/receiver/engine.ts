// The engine interface, and the base class that all three engines share.
import type { TaskOptions } from '#core/util/task';
import { createEmptyField, type Field, seedCells } from './field';
import type { Grid } from './grid';
import type { BuildStep, SweepStep } from './plan';
import { isSurfaceAnchored, type NumberedMark, stampMarks } from './stamp';
import { computeSurfaceHeights } from './surface';

// Safari lacks the symbol. Compiled `using` declarations look for this one there.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for('Symbol.dispose');

export const ENGINE_NAMES = ['cpu', 'gpu', 'reference'] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

export const ENGINE_CHOICES = ['auto', ...ENGINE_NAMES] as const;
export type EngineChoice = (typeof ENGINE_CHOICES)[number];

export interface Engine {
  readonly name: EngineName;
  /** For display, such as "CPU, 8 threads". */
  readonly label: string;
  createField(grid: Grid): EngineField;
}

/** The storage of one build, in the engine's own layout. After a rejection it can only be disposed of. */
export interface EngineField extends Disposable {
  /** The number of cells that each mark has stamped, at the mark's number − 1. */
  readonly stampedCounts: readonly number[];
  runStep(step: BuildStep, options?: TaskOptions): Promise<void>;
  /** The result is a view, which the next step overwrites. It outlives disposal. */
  readCells(options?: TaskOptions): Promise<Field>;
  /** Replaces the cells and the clamps. */
  writeCells(field: Field): Promise<void>;
}

/** Runs every step but the sweeps in host memory. An engine with storage of its own overrides the other operations. */
export abstract class HostField implements EngineField {
  readonly stampedCounts: number[] = [];
  /** Its clamps and its clamped cells are always current. Its free cells are current after `readCells`. */
  protected readonly host: Field;

  constructor(grid: Grid) {
    this.host = createEmptyField(grid);
  }

  async runStep(step: BuildStep, options: TaskOptions = {}): Promise<void> {
    if (step.kind === 'seed') return this.seed(step.seed);
    if (step.kind === 'sweeps') return this.sweep(step, options);
    const needsSurface = step.kind === 'restamp' && step.marks.some(({ mark }) => isSurfaceAnchored(mark));
    return this.stamp(step.marks, needsSurface ? await this.readSurface() : undefined);
  }

  readCells(): Promise<Field> {
    return Promise.resolve(this.host);
  }

  writeCells({ cells, clamps }: Field): Promise<void> {
    this.host.cells.set(cells);
    this.host.clamps.set(clamps);
    return Promise.resolve();
  }

  [Symbol.dispose](): void {}

  protected seed(seed: number): Promise<void> | void {
    seedCells(this.host, seed);
  }

  protected abstract sweep(step: SweepStep, options: TaskOptions): Promise<void>;

  protected async readSurface(): Promise<Uint16Array> {
    return computeSurfaceHeights(await this.readCells());
  }

  protected stamp(marks: readonly NumberedMark[], surface?: Uint16Array): Promise<void> | void {
    const counts = stampMarks(this.host, marks, surface);
    marks.forEach(({ number }, index) => (this.stampedCounts[number - 1] = counts[index]));
  }
}

export type StepRunner = (field: EngineField, step: BuildStep, options?: TaskOptions) => Promise<void>;

/** Wraps `engine` so that its steps go through `runStep`. Diagnostics and benchmarks use it to inject faults. */
export function interceptSteps(engine: Engine, runStep: StepRunner): Engine {
  return {
    name: engine.name,
    label: engine.label,
    createField(grid) {
      const field = engine.createField(grid);
      return {
        get stampedCounts() {
          return field.stampedCounts;
        },
        runStep: (step, options) => runStep(field, step, options),
        readCells: (options) => field.readCells(options),
        writeCells: (cells) => field.writeCells(cells),
        [Symbol.dispose]: () => field[Symbol.dispose](),
      };
    },
  };
}
