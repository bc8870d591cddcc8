// Detects a field that has the expected cells in another memory layout: swapped or reversed axes.
import type { CellGrid } from '../field';
import { getExtents } from '../grid';

const AXES = 'xyz';
/** Each order lists the fastest-varying axis first. The first order of a shape is the standard one. */
const AXIS_ORDERS = { flat: ['xy', 'yx'], solid: ['xyz', 'xzy', 'yxz', 'yzx', 'zxy', 'zyx'] };

function matchesLayout(
  expected: CellGrid,
  actualCells: Uint8Array,
  axisOrder: string,
  reversedAxes: string[],
): boolean {
  const extents = getExtents(expected);
  const strides = [0, 0, 0];
  let origin = 0;
  let stride = 1;
  for (const axisName of axisOrder) {
    const axis = AXES.indexOf(axisName);
    const isReversed = reversedAxes.includes(axisName);
    strides[axis] = isReversed ? -stride : stride;
    if (isReversed) origin += (extents[axis] - 1) * stride;
    stride *= extents[axis];
  }

  const { cells } = expected;
  const [width, extentY] = extents;
  const [strideX, strideY, strideZ] = strides;
  for (let index = 0, row = 0; index < cells.length; row++) {
    const rowStart = origin + strideY * (row % extentY) + strideZ * Math.floor(row / extentY);
    for (let x = 0; x < width; x++) if (actualCells[rowStart + strideX * x] !== cells[index++]) return false;
  }
  return true;
}

/** Describes the layout in which `actualCells` equals `expected`, or returns null if there is none. */
export function describeLayout(expected: CellGrid, actualCells: Uint8Array): string | null {
  const axisOrders = AXIS_ORDERS[expected.shape];
  const [standardOrder] = axisOrders;
  for (let reversalMask = 0; reversalMask < 2 ** standardOrder.length; reversalMask++) {
    const reversedAxes = [...standardOrder].filter((_, axis) => reversalMask & (1 << axis));
    const axisOrder = axisOrders.find((order) => matchesLayout(expected, actualCells, order, reversedAxes));
    if (axisOrder === undefined) continue;
    const differences = [
      ...(axisOrder === standardOrder
        ? []
        : [`the axes are swapped, running ${[...axisOrder].join(', ')} from the fastest`]),
      ...reversedAxes.map((axis) => `${axis} runs backwards`),
    ];
    const indexFormula = expected.shape === 'flat' ? 'x + n·y' : 'x + n·(y + n·z)';
    return `The cells are right, but ${differences.join(' and ')}. A cell’s index is ${indexFormula} (section 2).`;
  }
  return null;
}
