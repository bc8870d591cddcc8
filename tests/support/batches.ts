import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from './files';

export const readBatchReport = (directory, name = 'report.json') =>
  JSON.parse(readFileSync(join(directory, name), 'utf8'));

/** A batch's file hashes and report, without its timings and its shard reports. */
export function readBatchContents(directory) {
  const names = readdirSync(directory).filter((name) => !/^report.*\.json$/.test(name));
  const { jobs, ...report } = readBatchReport(directory);
  return {
    files: Object.fromEntries(names.map((name) => [name, sha256(readFileSync(join(directory, name)))])),
    report: { ...report, jobs: jobs.map((job) => ({ ...job, seconds: 0 })) },
  };
}
