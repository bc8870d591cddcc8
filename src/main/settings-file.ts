// A small JSON file of settings. Every setting has a default, so a missing or invalid file is not an error.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type * as z from 'zod';
import { parseJsonAs } from '#core/input/json';
import { readRegularTextFile } from './files';

export class SettingsFile<T> {
  constructor(
    readonly path: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  /** Returns null if the file is missing or invalid. */
  read(): T | null {
    const text = readRegularTextFile(this.path);
    const settings = text.ok ? parseJsonAs(text.value, this.schema, 'bad-settings') : text;
    return settings.ok ? settings.value : null;
  }

  /** Synchronous, because the app may be about to quit. A failure is only logged, so that a window can still close. */
  write(value: T): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(this.path, JSON.stringify(value));
    } catch (error) {
      console.error(`Could not write ${this.path}: ${String(error)}`);
    }
  }
}
