// Produces files and images. Encoding blocks a thread for seconds, so it is kept apart from the build worker.
import '../jitless';
import '#tasks/remote';
import { expose, type Remote, wrap } from 'comlink';
import { zipSync } from 'fflate';
import { concatParts } from '#core/export/bytes/parts';
import type { ExportInput } from '#core/export/format';
import { type ExportFormat, FORMATS } from '#core/export/formats';
import { createSuccess, type Result } from '#core/input/result';
import { createBatchTasks } from './batch-tasks';
import type { BuildWorkerApi } from './build.worker';
import { glowTasks } from './glow-tasks';

let buildWorker: Remote<BuildWorkerApi>;

const api = {
  ...glowTasks,
  ...createBatchTasks(() => buildWorker),

  connectBuildWorker(port: MessagePort): void {
    buildWorker = wrap(port);
  },

  /** A format of several files is returned as a zip. */
  exportField(input: ExportInput, format: ExportFormat, baseName: string): Result<File> {
    const files = [...FORMATS[format].files(input, baseName)];
    if (files.length === 1) return createSuccess(new File([...files[0].chunks] as BlobPart[], files[0].name));
    const members = Object.fromEntries(files.map(({ name, chunks }) => [name, concatParts(...chunks)]));
    return createSuccess(new File([zipSync(members)], `${baseName}-${format}.zip`));
  },
};

export type ExportWorkerApi = typeof api;
expose(api);
