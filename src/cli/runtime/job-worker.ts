// The entry point of a batch's worker threads.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { getJobWorkerEngine, exposeJobWorker } from '#batch/jobs/worker';
import type { EngineChoice } from '#core/receiver/engine';
import { createNodeHost } from '#engines/hosts/node';
import { BuildService } from '#engines/build-service';
import { EnginePool } from '#engines/pool';
import { ExportDirectory } from '#main/export/export-directory';

export interface JobWorkerData {
  readonly engine: EngineChoice;
  readonly outputDirectory?: { readonly path: string; readonly run: string };
}

const { engine, outputDirectory } = workerData as JobWorkerData;
const service = new BuildService(new EnginePool(createNodeHost(1)));
exposeJobWorker(
  nodeEndpoint(parentPort as MessagePort),
  service.createBuilder(getJobWorkerEngine(engine)),
  outputDirectory && new ExportDirectory(outputDirectory.path, outputDirectory.run),
);
