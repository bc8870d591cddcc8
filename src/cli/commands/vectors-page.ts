import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { createSuccess } from '#core/input/result';
import { readFileWithLimit } from '#main/files';
import { setHandler } from '../command';
import { createOverwriteOption } from '../options/common';
import { checkOutput, createContentCheck, writeOutput } from '../output/files';
import type { CommandResult } from '../output/result';

interface VectorsPageOptions {
  readonly out: string;
  readonly overwrite?: boolean;
}

export function defineVectorsPageCommand(command: Command): void {
  command.option('--out <file>', 'where to write it', 'vectors.html').addOption(createOverwriteOption());
  setHandler(command, runVectorsPageCommand);
}

async function runVectorsPageCommand({ out, overwrite }: VectorsPageOptions): Promise<CommandResult> {
  const page = await readFileWithLimit(join(import.meta.dirname, '..', 'package', 'vectors.html'));
  if (!page.ok) return page;
  const replaceable = await checkOutput(out, { command: 'vectors-page', overwrite }, [
    createContentCheck(() => [page.value]),
  ]);
  const written = replaceable.ok ? await writeOutput(out, 'vectors-page', [page.value]) : replaceable;
  if (!written.ok) return written;
  const file = resolve(out);
  return createSuccess({
    json: () => ({ file }),
    lines: () => [file, 'Open it in a browser, here or on any other machine. It needs nothing else.'],
  });
}
