import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { createSuccess } from '#core/input/result';
import { createBackend } from '#main/api/backend';
import { getDefaultLibraryDirectory, getDefaultExportRoot } from '#main/paths';
import { openInBrowser } from '#main/loopback/browser';
import { serveOnLoopback } from '#main/loopback/server';
import { setHandler } from '../command';
import { createIntegerParser, createLibraryOption, type LibraryOptions } from '../options/common';
import type { CommandResult } from '../output/result';

interface StudioOptions extends LibraryOptions {
  readonly port?: number;
  readonly open: boolean;
  readonly exports?: string;
}

export function defineStudioCommand(command: Command): void {
  command
    .option('--port <n>', 'default: any free port', createIntegerParser(0, 65535))
    .option('--no-open', 'only print the address')
    .addOption(createLibraryOption())
    .option('--exports <folder>', 'default: “exports” beside the library');
  setHandler(command, runStudioCommand);
}

async function runStudioCommand(options: StudioOptions): Promise<CommandResult> {
  const library = resolve(options.library ?? getDefaultLibraryDirectory());
  const exports = resolve(options.exports ?? getDefaultExportRoot(library));
  const rendererDirectory = join(import.meta.dirname, '..', 'renderer');
  const server = await serveOnLoopback(
    createBackend({
      rendererDirectory,
      libraryDirectory: library,
      exports: { directory: exports },
    }),
    options.port ?? 0,
  );
  if (!server.ok) return server;

  const { address } = server.value;
  if (options.open) {
    openInBrowser(server.value).catch(({ message }: Error) =>
      console.error(`Could not open a browser (${message}). Open the printed address instead.`),
    );
  }
  return createSuccess({
    json: () => ({ address, library, exports }),
    lines: () => [address, `Library: ${library}`, `Exports: ${exports}`, 'Press Ctrl+C to stop.'],
  });
}
