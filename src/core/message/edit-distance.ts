// Minimum-cost alignment of two lists, with moves. O(n·m) time and memory; a message's lists have at most 255 items.

/** For each item of `after`, the index of the item of `before` that it is, or null when it is new. */
export type Alignment = (number | null)[];

export interface CostModel<Item, Features> {
  /** Called at most once for each item, so that `getCost` need not allocate. */
  readonly getFeatures: (item: Item) => Features;
  /** The cost of editing one item into the other, and 0 for equal items. Removing or adding an item costs 1. */
  readonly getCost: (before: Features, after: Features) => number;
  /** Items that are out of order are paired, as a move, only below this cost. */
  readonly maxMoveCost: number;
}

type PairCost = (from: number, to: number) => number;

/**
 * Pins the pairs that are certain, finds the cheapest order-preserving alignment that respects them, and then pairs
 * the remaining items that are similar enough to have moved.
 */
export function alignLists<Item, Features>(
  before: readonly Item[],
  after: readonly Item[],
  { getFeatures, getCost, maxMoveCost }: CostModel<Item, Features>,
): Alignment {
  const alignment: Alignment = after.map(() => null);
  const paired = new Set<number>();
  const pair = (from: number, to: number): void => {
    if (paired.has(from) || alignment[to] !== null) return;
    paired.add(from);
    alignment[to] = from;
  };
  const beforeFeatures: Features[] = [];
  const afterFeatures: Features[] = [];
  /** A pinned item matches only its partner. */
  const respectPins =
    (getUnpinnedCost: PairCost): PairCost =>
    (from, to) => {
      if (alignment[to] === from) return 0;
      return alignment[to] !== null || paired.has(from) ? Infinity : getUnpinnedCost(from, to);
    };
  const computeCost = respectPins((from, to) =>
    getCost(
      (beforeFeatures[from] ??= getFeatures(before[from])),
      (afterFeatures[to] ??= getFeatures(after[to])),
    ),
  );

  // An edit in the studio shares its untouched objects with the original, which tells equal items apart.
  after.forEach((item, to) => {
    const from = before.indexOf(item);
    if (from >= 0) pair(from, to);
  });

  // An equal prefix and suffix are part of some optimal alignment, and need no cost matrix.
  let start = 0;
  let beforeEnd = before.length;
  let afterEnd = after.length;
  for (; start < Math.min(beforeEnd, afterEnd) && computeCost(start, start) === 0; start++)
    pair(start, start);
  while (start < Math.min(beforeEnd, afterEnd) && computeCost(beforeEnd - 1, afterEnd - 1) === 0)
    pair(--beforeEnd, --afterEnd);
  const rowCount = beforeEnd - start;
  const columnCount = afterEnd - start;
  if (rowCount === 0 || columnCount === 0) return alignment;

  const costs = new Float64Array(rowCount * columnCount);
  const moves: { from: number; to: number; cost: number }[] = [];
  for (let from = start, index = 0; from < beforeEnd; from++) {
    for (let to = start; to < afterEnd; to++, index++) {
      const cost = (costs[index] = computeCost(from, to));
      if (cost < maxMoveCost) moves.push({ from, to, cost });
    }
  }

  // An item with exactly one equal on the other side is that item, wherever it now stands.
  const equalPairs = moves.filter(({ cost }) => cost === 0);
  const equalsByFrom = Map.groupBy(equalPairs, ({ from }) => from);
  const equalsByTo = Map.groupBy(equalPairs, ({ to }) => to);
  for (const { from, to } of equalPairs)
    if (equalsByFrom.get(from)?.length === 1 && equalsByTo.get(to)?.length === 1) pair(from, to);

  const getStoredCost = respectPins((from, to) => costs[(from - start) * columnCount + to - start]);
  for (const [row, column] of findCheapestPairs(rowCount, columnCount, (row, column) =>
    getStoredCost(start + row, start + column),
  ))
    pair(start + row, start + column);

  const unpairedMoves = moves.filter(({ from, to }) => !paired.has(from) && alignment[to] === null);
  for (const { from, to } of unpairedMoves.sort((a, b) => a.cost - b.cost)) pair(from, to);
  return alignment;
}

/** Wagner–Fischer: the substitutions of the cheapest edit script. On a tie, items are removed and added. */
function findCheapestPairs(
  rowCount: number,
  columnCount: number,
  getCost: PairCost,
): [row: number, column: number][] {
  const stride = columnCount + 1;
  const totals = new Float64Array((rowCount + 1) * stride);
  for (let row = 0, index = 0; row <= rowCount; row++) {
    for (let column = 0; column <= columnCount; column++, index++) {
      totals[index] =
        row === 0 || column === 0
          ? row + column
          : Math.min(
              totals[index - stride] + 1,
              totals[index - 1] + 1,
              totals[index - stride - 1] + getCost(row - 1, column - 1),
            );
    }
  }
  const pairs: [number, number][] = [];
  for (let row = rowCount, column = columnCount; row > 0 && column > 0;) {
    const index = row * stride + column;
    if (totals[index] === totals[index - stride] + 1) row--;
    else if (totals[index] === totals[index - 1] + 1) column--;
    else pairs.push([--row, --column]);
  }
  return pairs;
}
