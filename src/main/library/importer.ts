// Imports files into the library: saved worlds unchanged, and messages and source text as new worlds.
import { parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { prefixError, createSuccess, type InputError, createFailure, type Result } from '#core/input/result';
import { decodeText } from '#core/input/text';
import { decodeMessage } from '#core/message/decode';
import { toBase64url } from '#core/message/text';
import { DEFAULT_VOCABULARY, getMaterialNames, type Vocabulary } from '#core/vocabulary/vocabulary';
import { splitMessageList } from '#core/world/message-list';
import { openFile } from '#core/world/open-input';
import type { WorldDocument, WorldContent } from '#core/world/schema';
import { parseWorldText } from '#core/world/stored-world';
import { sanitizeWorldName, extractWorldContent, createWorldContent } from '#core/world/world';
import { isZip, listZipMembers, type ZipMember } from './archive';
import { FILE_CONCURRENCY, type Library } from './library';
import type { LibraryEntry } from './world-file';

export interface NamedBytes {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface ImportResult {
  readonly added: { readonly file: string; readonly id: string; readonly name: string }[];
  /** The number of worlds that the library already had, with identical contents. */
  present: number;
  readonly refused: InputError[];
  /** Files that were not read, such as the trash and the metadata in a zip. */
  readonly skipped: { readonly file: string; readonly reason: string }[];
}

/** A saved world is accepted even if it has only a glow, or an invalid message. */
export async function parseImportedFile(
  { name, bytes }: NamedBytes,
  vocabulary: Vocabulary = DEFAULT_VOCABULARY,
): Promise<Result<WorldDocument | WorldContent>> {
  const text = decodeText(bytes);
  if (text.ok) {
    const saved = parseWorldText(text.value);
    if (saved.ok || (text.value.includes('"ninety-world"') && !/^\s*\//.test(text.value))) return saved;
  }
  const parsed = await openFile(bytes, { names: getMaterialNames(vocabulary) });
  if (!parsed.ok) return parsed;
  const message = parsed.value.world?.message === null ? null : decodeMessage(parsed.value.bytes);
  if (message?.ok === false) return message;
  // An export or a glow link has no id and no revisions.
  const { world, glowLink } = parsed.value;
  const stem = sanitizeWorldName(parse(name).name);
  if (world) return createSuccess({ ...extractWorldContent(world), name: glowLink ? stem : world.name });
  const content = createWorldContent(stem, toBase64url(parsed.value.bytes));
  return createSuccess({
    ...content,
    source: parsed.value.source ?? null,
    vocabulary: parsed.value.vocabulary ?? vocabulary,
  });
}

/** A list of messages becomes one file for each line. `subject` names the file or the line in an error. */
export function expandMessageList(
  file: NamedBytes,
  subject = file.name,
): (NamedBytes & { subject: string })[] {
  const stem = parse(file.name).name || 'World';
  const lines = splitMessageList(file.bytes)?.map(({ lineNumber, text }) => ({
    name: `${stem} ${lineNumber}.txt`,
    bytes: Buffer.from(text),
    subject: `${subject}, line ${lineNumber}`,
  }));
  return lines ?? [{ ...file, subject }];
}

/** A zip of a library directory also holds its trash, and metadata from git and macOS. Null for any other member. */
function getSkipReason(memberName: string): string | null {
  const segments = memberName.split(/[/\\]/);
  if (segments.at(-2) === 'trash') return 'in the trash';
  // Other hidden directories are not skipped: the default library is under ".local".
  const isMetadata =
    segments.includes('.git') || segments.includes('__MACOSX') || segments.at(-1)?.startsWith('.');
  return isMetadata ? 'hidden file or metadata' : null;
}

async function readMemberBytes(member: ZipMember): Promise<Result<Uint8Array>> {
  if (member.isSymlink)
    return createFailure('bad-path', 'The zip member is a symlink; expected a regular file.');
  const bytes = await member.readBytes();
  if (!bytes.ok) return bytes;
  if (isZip(bytes.value))
    return createFailure('nested-zip', 'A zip inside a zip is skipped. Extract it, then import it.');
  return bytes;
}

/** Never overwrites: a world that has an existing id but other contents is added as a second file. */
export class Importer {
  readonly imported: ImportResult = { added: [], present: 0, refused: [], skipped: [] };
  /** A write to the library failed, so the remaining files were skipped. */
  stopped = false;
  readonly #filesById = new Map<string, string[]>();
  readonly #pendingWrites: { id: string | null; entry: Promise<Result<LibraryEntry>> }[] = [];

  private constructor(readonly library: Library) {}

  static async create(library: Library): Promise<Result<Importer>> {
    const listing = await library.list();
    if (!listing.ok) return listing;
    const importer = new Importer(library);
    for (const { id, file } of listing.value.worlds) importer.#getFilesById(id).push(file);
    return createSuccess(importer);
  }

  async importBytes(file: NamedBytes): Promise<ImportResult> {
    if (isZip(file.bytes)) await this.#importZip(file);
    else await this.#importFile(file.name, () => Promise.resolve(createSuccess(file.bytes)));
    await this.#flushWrites();
    return this.imported;
  }

  async #importZip({ name, bytes }: NamedBytes): Promise<void> {
    const members = prefixError(name, await listZipMembers(bytes));
    if (!members.ok) return void this.imported.refused.push(members.error);
    let candidateCount = 0;
    for (const member of members.value) {
      const reason = getSkipReason(member.name);
      if (reason) this.imported.skipped.push({ file: member.name, reason });
      else {
        candidateCount++;
        await this.#importFile(member.name, () => readMemberBytes(member));
      }
    }
    if (candidateCount === 0)
      this.imported.refused.push(createFailure('no-worlds', `${name} contains no worlds.`).error);
  }

  async #importFile(name: string, read: () => Promise<Result<Uint8Array>>): Promise<void> {
    if (this.#skipIfStopped(name)) return;
    const bytes = prefixError(name, await read());
    if (!bytes.ok) return void this.imported.refused.push(bytes.error);
    for (const file of expandMessageList({ name, bytes: bytes.value })) {
      if (this.#skipIfStopped(file.subject)) continue;
      const world = prefixError(file.subject, await parseImportedFile(file));
      if (world.ok) await this.#enqueueWrite(world.value);
      else this.imported.refused.push(world.error);
    }
  }

  #skipIfStopped(file: string): boolean {
    if (this.stopped) this.imported.skipped.push({ file, reason: 'the library could not be written' });
    return this.stopped;
  }

  async #enqueueWrite(world: WorldDocument | WorldContent): Promise<void> {
    const id = 'id' in world ? world.id : null;
    if (
      this.#pendingWrites.length >= FILE_CONCURRENCY ||
      (id && this.#pendingWrites.some((write) => write.id === id))
    )
      await this.#flushWrites();
    if ('id' in world && (await this.#isPresent(world))) return void this.imported.present++;
    const entry = 'id' in world ? this.library.add(world) : this.library.save(world, null);
    this.#pendingWrites.push({ id, entry });
  }

  async #flushWrites(): Promise<void> {
    for (const entry of await Promise.all(this.#pendingWrites.splice(0).map((write) => write.entry))) {
      if (entry.ok) {
        const { file, world } = entry.value;
        this.#getFilesById(world.id).push(file);
        this.imported.added.push({ file, id: world.id, name: world.name });
      } else if (!this.stopped) this.imported.refused.unshift(entry.error);
      this.stopped ||= !entry.ok;
    }
  }

  async #isPresent(world: WorldDocument): Promise<boolean> {
    for (const file of this.#getFilesById(world.id)) {
      const entry = await this.library.read(file);
      if (entry.ok && isDeepStrictEqual(entry.value.world, world)) return true;
    }
    return false;
  }

  #getFilesById(id: string): string[] {
    const files = this.#filesById.get(id) ?? [];
    this.#filesById.set(id, files);
    return files;
  }
}
