// The types that open-input.ts shares with the parsers that it loads on demand.
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import type { WorldDocument } from './schema';

export interface ParsedInput {
  /** Not yet decoded, because the inspector shows invalid messages too. Empty if there is only a glow. */
  readonly bytes: Uint8Array;
  readonly world?: WorldDocument;
  readonly source?: string;
  /** The vocabulary that source text carries. */
  readonly vocabulary?: Vocabulary;
  /** Warnings about source text, each with its line and column. */
  readonly notices?: readonly string[];
  /** Set if the input is only a glow link, so that `world` has a default name. */
  readonly glowLink?: string;
}

export interface InputParseOptions {
  /** The material names that source text may use. */
  readonly names: readonly string[];
  /** Opens source text that has errors too, with empty `bytes`, so that it can be corrected. */
  readonly allowsDrafts?: boolean;
}

/** The binary export formats that carry a message. */
export type BinaryExportFormat = 'png' | 'glb' | 'vox' | 'schem';
