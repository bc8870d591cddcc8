// Each batch run has a hidden staging directory. Its name has the host and the pid, so a later run can detect a dead one.
import { createHash, randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename } from 'node:path';
import { TEMP_FILE_PREFIX } from '../staging';

const RUN_PREFIX = `${TEMP_FILE_PREFIX}run-`;
const HOST_ID = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
/** A run on another host is assumed dead if it has staged nothing for this long. */
const STALE_RUN_AGE_MS = 7 * 24 * 3600 * 1000;

export function createRunName(): string {
  return `${RUN_PREFIX}${HOST_ID}-${process.pid}-${randomBytes(4).toString('hex')}`;
}

export function isRunName(name: string): boolean {
  return name.startsWith(RUN_PREFIX);
}

export async function isStaleRun(path: string): Promise<boolean> {
  const [hostId, pid] = basename(path).slice(RUN_PREFIX.length).split('-');
  if (hostId === HOST_ID && !isProcessRunning(Number(pid))) return true;
  const stats = await stat(path).catch(() => null);
  return stats !== null && stats.mtimeMs < Date.now() - STALE_RUN_AGE_MS;
}

function isProcessRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}
