// Synchronizes the open world with changes to its library file.
import type { WorldDocument } from '#core/world/schema';
import { isSameEditableState } from '#core/world/world';
import type { LibraryEntry, WorldSummary } from '#main/api/types';
import { callApi } from '../../api-client';
import { toFileParam, libraryApi } from './catalog';
import { useDocumentStore } from '../document/document';
import { useAutosaveStore } from './autosave';
import { useToastsStore } from '../window/toasts';

let reportedConflictHash = '';
let backedUpWorld: WorldDocument | undefined;

/** Autosaves the last saved version if an older one has overwritten it, as a sync tool or a git checkout can. */
async function backUpIfOverwritten(incoming: WorldDocument): Promise<void> {
  const { base } = useDocumentStore();
  if (!base || base === backedUpWorld || Date.parse(incoming.changed) >= Date.parse(base.changed)) return;
  if (isSameEditableState(incoming, base) || !(await useAutosaveStore().backUpWorld((backedUpWorld = base))))
    return;
  useToastsStore().showError(
    `An older version of “${base.name}” has replaced yours, which is now under Unsaved work.`,
  );
}

function applyFileChange({ file, hash, world }: LibraryEntry): void {
  const document = useDocumentStore();
  const changeKind = document.classifyFileChange(world);
  document.dispatch({ type: 'fileChanged', origin: { file, hash }, world });
  if (changeKind === 'replace')
    useToastsStore().showInfo(`“${world.name}” was modified externally. Undo restores your version.`);
  if (changeKind === 'conflict' && reportedConflictHash !== hash) {
    reportedConflictHash = hash;
    useToastsStore().showError(
      `“${document.content.name}” was also modified externally. Saving will keep both versions.`,
    );
  }
}

/** Reattaches a trashed world whose file is in the library again, whichever program restored it. */
function reattachRestoredFile(worlds: readonly WorldSummary[], restoredFiles: readonly string[]): void {
  const document = useDocumentStore();
  const { trashedOrigin, base } = document;
  if (!trashedOrigin) return;
  const candidates = worlds.filter(({ id }) => id === base?.id);
  const restored =
    candidates.find(({ file }) => file === trashedOrigin.file) ??
    candidates.find(({ file, hash }) => hash === trashedOrigin.hash || restoredFiles.includes(file));
  if (restored) document.dispatch({ type: 'fileRestored', file: restored.file });
}

/** `worlds` must be the complete listing. `restoredFiles` have just left the trash, possibly under new names. */
export async function syncOpenFile(
  worlds: readonly WorldSummary[],
  restoredFiles: readonly string[] = [],
): Promise<void> {
  reattachRestoredFile(worlds, restoredFiles);
  const document = useDocumentStore();
  const { origin, base, savedContent } = document;
  if (!origin) return;
  const listedWorld = worlds.find(({ file }) => file === origin.file);
  if (listedWorld?.hash === origin.hash && savedContent && listedWorld.revisions === base?.revisions.length)
    return;
  // A file that was renamed still has its hash.
  const { file } = listedWorld ?? worlds.find(({ hash }) => hash === origin.hash) ?? origin;
  const entry = await callApi(libraryApi[':file'].$get(toFileParam(file)));
  if (entry.ok && origin === document.origin) await backUpIfOverwritten(entry.value.world);
  if (origin !== document.origin) return;
  if (entry.ok) applyFileChange(entry.value);
  else if (entry.error.code !== 'no-backend') document.dispatch({ type: 'fileMissing' });
}
