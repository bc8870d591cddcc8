// Caches a directory's summaries between launches. The cache file may be deleted or corrupted at any time.
import { type PackedSummaries, packSummaries, type WorldSummary, unpackSummaries } from '#core/world/summary';
import { readRegularTextFile, writeFileAtomic } from '../files';
import { getIndexCachePath } from '../paths';
import { hashContents } from './world-file';

export interface IndexEntry {
  /** The file's size, times and inode when it was read. */
  readonly signature: string;
  readonly summary: WorldSummary;
}

/** Increment this when `WorldSummary` changes, to invalidate existing caches. */
const INDEX_VERSION = 2;
const MAX_INDEXED_TEXT_LENGTH = 20_000;

function createHeader(body: string): string {
  return `${INDEX_VERSION} ${hashContents(body)}\n`;
}

export function readIndex(directory: string): IndexEntry[] {
  const text = readRegularTextFile(getIndexCachePath(directory));
  if (!text.ok) return [];
  const bodyOffset = text.value.indexOf('\n') + 1;
  const body = text.value.slice(bodyOffset);
  if (text.value.slice(0, bodyOffset) !== createHeader(body)) return [];
  const [signatures, packed] = JSON.parse(body) as [string[], PackedSummaries];
  return unpackSummaries(packed).map((summary, index) => ({ signature: signatures[index], summary }));
}

/** A failure only slows the next launch, so it is not reported. */
export async function writeIndex(directory: string, entries: readonly IndexEntry[]): Promise<void> {
  const smallEntries = entries.filter(
    ({ summary }) => (summary.message ?? '').length + summary.notes.length <= MAX_INDEXED_TEXT_LENGTH,
  );
  const summaries = packSummaries(smallEntries.map(({ summary }) => summary));
  const body = JSON.stringify([smallEntries.map(({ signature }) => signature), summaries]);
  await writeFileAtomic(getIndexCachePath(directory), createHeader(body) + body);
}
