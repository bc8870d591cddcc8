// Formats the follow-up command that a diagnostic suggests, quoted for a shell.
import { type Grid, toResolution } from '#core/receiver/grid';
import type { FieldComparison } from '#core/receiver/diagnostics/compare';
import type { Checkpoint } from '#core/receiver/diagnostics/checkpoints';
import type { DiagnosticContext } from './context';

export const EXPLAIN_PURPOSE = 'hold our numbers for that cell against yours';

export function quoteShellWord(word: string): string {
  if (/^[\w./:,=@+-]+$/.test(word)) return word;
  return process.platform === 'win32'
    ? `"${word.replaceAll('"', '\\"')}"`
    : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** `words` are the command's name and its arguments. */
export function formatNextCommand(words: string[], grid: Grid, options: Record<string, string>): string {
  const { shape, size } = toResolution(grid);
  const flags = Object.entries({ shape, size: String(size), ...options }).flatMap(([name, value]) => [
    `--${name}`,
    value,
  ]);
  return ['ninety', ...words, ...flags].map(quoteShellWord).join(' ');
}

/** Returns the `explain` command for the first differing cell, or null if no cell differs. */
export function formatExplainCommand(
  { argument, grid }: DiagnosticContext,
  checkpoint: Checkpoint,
  { first }: FieldComparison,
): string | null {
  return (
    first && formatNextCommand(['explain', argument], grid, { at: checkpoint.name, cell: first.cell.join() })
  );
}

export function formatNextStep(nextCommand: string | null, purpose: string): string[] {
  return nextCommand === null ? [] : ['', `Next, ${purpose}:`, `  ${nextCommand}`];
}
