// Continues a build on another engine when its own fails.
import type { Engine, EngineField } from '#core/receiver/engine';
import type { Field } from '#core/receiver/field';
import type { Grid } from '#core/receiver/grid';
import type { BuildStep } from '#core/receiver/plan';
import { scaleProgress, type TaskOptions } from '#core/util/task';

type FieldOperation<T = void> = (field: EngineField, options?: TaskOptions) => Promise<T>;

/**
 * Uses `initialEngine` until it fails, and then the engine that `replace` returns. `replace` may rethrow the error. The
 * failed engine's storage is lost, so the build's steps are replayed, which gives the same fingerprint.
 */
export function withFallback(
  initialEngine: Engine,
  replace: (error: unknown) => Promise<Engine> | Engine,
): Engine {
  let currentEngine = initialEngine;
  return {
    get name() {
      return currentEngine.name;
    },
    get label() {
      return currentEngine.label;
    },
    createField: (grid) =>
      new ReplayableField(grid, currentEngine, async (error) => (currentEngine = await replace(error))),
  };
}

class ReplayableField implements EngineField {
  readonly #grid: Grid;
  readonly #replaceEngine: (error: unknown) => Promise<Engine>;
  readonly #history: FieldOperation[] = [];
  #field: EngineField;

  constructor(grid: Grid, engine: Engine, replaceEngine: (error: unknown) => Promise<Engine>) {
    this.#grid = grid;
    this.#replaceEngine = replaceEngine;
    this.#field = engine.createField(grid);
  }

  get stampedCounts(): readonly number[] {
    return this.#field.stampedCounts;
  }

  runStep(step: BuildStep, options?: TaskOptions): Promise<void> {
    return this.#runAndRecord((field, stepOptions) => field.runStep(step, stepOptions), options);
  }

  readCells(options?: TaskOptions): Promise<Field> {
    return this.#run((field) => field.readCells(options), options);
  }

  writeCells(source: Field): Promise<void> {
    const copy = { ...source, cells: source.cells.slice(), clamps: source.clamps.slice() };
    return this.#runAndRecord((field) => field.writeCells(copy));
  }

  [Symbol.dispose](): void {
    this.#field[Symbol.dispose]();
  }

  async #runAndRecord(operation: FieldOperation, options?: TaskOptions): Promise<void> {
    await this.#run(operation, options);
    this.#history.push(operation);
  }

  async #run<T>(operation: FieldOperation<T>, options: TaskOptions = {}): Promise<T> {
    for (let replays: FieldOperation[] = []; ; replays = this.#history) {
      try {
        for (const replay of replays) await replay(this.#field, scaleProgress(options, 0, 0));
        return await operation(this.#field, options);
      } catch (error) {
        options.signal?.throwIfAborted();
        const engine = await this.#replaceEngine(error);
        this.#field[Symbol.dispose]();
        this.#field = engine.createField(this.#grid);
      }
    }
  }
}
