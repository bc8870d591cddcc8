// The file operations that a batch needs from its host.
import type { Result } from '#core/input/result';

export interface FileStream {
  readonly name: string;
  readonly chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
}

export interface StagedFile {
  readonly name: string;
  readonly sha256: string;
  readonly bytes: number;
}

/** Writes a file to the staging directory. Safe to call from any thread of a batch. */
export interface FileStager {
  stage(file: FileStream): Promise<Result<StagedFile>>;
}

/** An output directory. A file is staged and then published, so it appears atomically. */
export interface OutputSink extends FileStager {
  /** Empty if the directory does not exist. */
  list(): Promise<Result<string[]>>;
  read(name: string): Promise<Result<Uint8Array>>;
  /** The SHA-256 of each file, or null if it does not exist. */
  hashFiles(names: string[]): Promise<Result<(string | null)[]>>;
  publish(names: string[]): Promise<Result<unknown>>;
  /** Appends a line to this run's journal, which survives a kill. A file must have been staged first. */
  appendJournal(line: string): Promise<Result<unknown>>;
  /** The lines of the journals of other runs, both killed and running. */
  readJournals(): Promise<Result<string[]>>;
  /** Deletes the staged files of this run and of killed runs. The scope `all` deletes their journals too. */
  discard(scope: 'staged' | 'all'): Promise<Result<unknown>>;
}
