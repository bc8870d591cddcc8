import { escapeControlCharacters } from '#core/util/strings';

/** Pads each column to its widest cell. `alignments` has an `l` or an `r` for each column. */
export function formatTable(alignments: string, cells: readonly (readonly string[])[]): string[] {
  // Escaped first, since an escape is wider than its character.
  const rows = cells.map((row) => row.map(escapeControlCharacters));
  const widths = Array.from(alignments, (_, column) =>
    rows.reduce((maxWidth, row) => Math.max(maxWidth, row[column].length), 0),
  );
  const padCell = (cell: string, column: number): string =>
    alignments[column] === 'r' ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => `  ${row.map(padCell).join('  ')}`.trimEnd());
}
