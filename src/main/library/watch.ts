// Reports changes to a directory's files, without polling.
import { existsSync, type FSWatcher, realpathSync, watch } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

/** A checkout or a sync changes many files at once, so events are debounced, up to a maximum delay. */
const DEBOUNCE_MS = 100;
const MAX_DELAY_MS = 1000;

/** `directory` may be missing, or be removed or replaced later. Returns a function that stops watching. */
export function watchDirectory(directory: string, onChange: () => void): () => void {
  let watcher: FSWatcher | null = null;
  let timer: NodeJS.Timeout | undefined;
  let deadline = Infinity;

  function emitChange(): void {
    deadline = Infinity;
    restartWatcher();
    onChange();
  }

  function scheduleChange(): void {
    deadline = Math.min(deadline, performance.now() + MAX_DELAY_MS);
    clearTimeout(timer);
    timer = setTimeout(emitChange, Math.max(0, Math.min(DEBOUNCE_MS, deadline - performance.now()))).unref();
  }

  /** If `directory` is missing, watches its nearest existing ancestor for the next path segment. */
  function restartWatcher(): void {
    let existingAncestor = resolve(directory);
    let missingChild = '';
    while (!existsSync(existingAncestor) && existingAncestor !== dirname(existingAncestor)) {
      missingChild = basename(existingAncestor);
      existingAncestor = dirname(existingAncestor);
    }
    watcher?.close();
    try {
      // libuv can abort on Windows when the watched path has an 8.3 short name, which only the native call expands.
      const realPath = realpathSync.native(existingAncestor);
      watcher = watch(realPath, { persistent: false }, (_, name) => {
        if (
          name === null ||
          name === basename(realPath) ||
          (missingChild ? name === missingChild : !name.startsWith('.'))
        )
          scheduleChange();
      }).on('error', scheduleChange);
      if (missingChild && existsSync(resolve(existingAncestor, missingChild))) scheduleChange();
    } catch {
      // Some file systems cannot be watched. The studio also rescans whenever it gains focus.
      watcher = null;
    }
  }

  restartWatcher();
  return () => {
    clearTimeout(timer);
    watcher?.close();
  };
}
