// The metadata that exports embed: a stored format, described in docs/formats.md. Keys and values are ASCII.
import { toBase64url } from '#core/message/text';
import { getExtents, type Grid } from '#core/receiver/grid';
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { ExportInput } from './format';
import { listFilterNames } from './options';

/** The stored key of each label. */
export const LabelKey = {
  message: 'Ninety message',
  shape: 'Ninety shape',
  /** The built size, before enlargement. */
  size: 'Ninety size',
  fingerprint: 'Ninety fingerprint',
  /** Absent if no filter was applied. */
  filters: 'Ninety filters',
  /** Present only if the cells were edited in play, in which case the message does not reproduce them. */
  edited: 'Ninety edited',
  /** A `StoredWorldLabel` as JSON. */
  world: 'Ninety world',
  /** The glow link. It is a poster's only label. */
  glow: 'Ninety glow',
} as const;

export type ExportLabels = Record<string, string>;

interface StoredWorldLabel {
  readonly name: string;
  readonly vocabulary: readonly {
    readonly name: string;
    readonly colour: string;
    readonly opacity: number;
    readonly liquid: boolean;
    readonly block: string;
  }[];
}

/** The limit for all labels together. The longest message takes 8.3 MB. */
export const MAX_LABEL_BYTES = 9_000_000;
/** A longer message is written to the first slice only, because 512 copies of the longest would take 4 GB. */
export const MAX_REPEATED_MESSAGE_BYTES = 4096;
/** The id of Ninety's chunk in a MagicaVoxel file. Other readers skip unknown chunks. */
export const VOX_LABELS_CHUNK = 'NNTY';

export function isLabelKey(key: string): boolean {
  return Object.values<string>(LabelKey).includes(key);
}

/** One number for a square or a cube; otherwise one per axis, such as `96x64x48`. */
export function formatExtentsLabel(grid: Grid, convertExtent = (extent: number): number => extent): string {
  const extents = getExtents(grid).map(convertExtent);
  return new Set(extents).size === 1 ? String(extents[0]) : extents.join('x');
}

/** Copies key by key, so that the bytes do not depend on the vocabulary's key order or on unknown keys. */
function formatWorldLabel(name: string, vocabulary: Vocabulary): string {
  const stored: StoredWorldLabel = {
    name,
    vocabulary: vocabulary.map((material) => ({
      name: material.name,
      colour: material.colour,
      opacity: material.opacity,
      liquid: material.liquid,
      block: material.block,
    })),
  };
  return JSON.stringify(stored).replace(
    /[^ -~]/g,
    (codeUnit) => `\\u${codeUnit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function createLabels(input: ExportInput): ExportLabels {
  const { name, bytes, vocabulary, fingerprint, field, options, edited } = input;
  const filters = listFilterNames(options, edited !== undefined).join(' ');
  return {
    [LabelKey.message]: toBase64url(bytes),
    [LabelKey.shape]: field.shape,
    [LabelKey.size]: formatExtentsLabel(field),
    [LabelKey.fingerprint]: fingerprint,
    ...(filters && { [LabelKey.filters]: filters }),
    ...(edited && { [LabelKey.edited]: `edits ${edited.edits}, fingerprint ${edited.fingerprint}` }),
    [LabelKey.world]: formatWorldLabel(name, vocabulary),
  };
}
