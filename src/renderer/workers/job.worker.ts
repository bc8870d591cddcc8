// A batch's job worker. Its first message configures it.
import '../jitless';
import type { Endpoint } from 'comlink';
import { getJobWorkerEngine, exposeJobWorker } from '#batch/jobs/worker';
import type { EngineChoice } from '#core/receiver/engine';
import { createBrowserHost } from '#engines/hosts/browser';
import { BuildService } from '#engines/build-service';
import { EnginePool } from '#engines/pool';
import { type ExportDirectoryHandle, createRemoteSink } from './remote-sink';

export interface BrowserJobWorkerInit {
  readonly engine: EngineChoice;
  readonly directory?: ExportDirectoryHandle;
}

function startWorker({ data: { engine, directory } }: MessageEvent<BrowserJobWorkerInit>): void {
  const service = new BuildService(new EnginePool({ ...createBrowserHost(), threadCount: 1 }));
  exposeJobWorker(
    self as Endpoint,
    service.createBuilder(getJobWorkerEngine(engine)),
    directory && createRemoteSink(directory),
  );
}

addEventListener('message', startWorker, { once: true });
