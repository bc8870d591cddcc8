// Lists a directory's world files with their `stat` signatures, without opening them.
import { statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { sep } from 'node:path';
import { createSuccess, type Result } from '#core/input/result';
import { tryFileOperation } from '../files';
import { removeStaleTempFiles } from './compare-and-swap';
import { isWorldFile, type PathResolver } from './world-file';

export interface FileStat {
  readonly file: string;
  /** Changes whenever the file does. Null if the timestamp resolution cannot guarantee that. */
  readonly signature: string | null;
  readonly modified: number;
}

/** FAT timestamps have a resolution of 2 s, so a younger file could change again and keep its signature. */
const COARSE_CLOCK_MS = 2000;
/** Sub-second timestamps come from a clock that ticks at least every 16 ms. */
const FINE_CLOCK_MS = 50;

function statFile(path: string, file: string, now: number): FileStat {
  try {
    const { size, mtimeMs, ctimeMs, ino } = statSync(path);
    const isStable = Math.abs(now - ctimeMs) > (mtimeMs % 1000 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS);
    return { file, signature: isStable ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : null, modified: mtimeMs };
  } catch {
    // The subsequent read reports the error.
    return { file, signature: null, modified: 0 };
  }
}

/** A missing directory is treated as empty. */
export async function scanDirectory(
  directory: string,
  resolvePath: PathResolver = (path) => path,
): Promise<Result<FileStat[]>> {
  const files = await tryFileOperation(`list ${directory}`, () => readdir(directory));
  if (!files.ok) return files.error.code === 'not-found' ? createSuccess([]) : files;
  await removeStaleTempFiles(directory, files.value);
  const now = Date.now();
  return createSuccess(
    files.value.filter(isWorldFile).map((file) => statFile(resolvePath(directory + sep + file), file, now)),
  );
}
