// Pointer and keyboard handlers for drawing and editing marks.
import type { Ref } from 'vue';
import { roundAndClamp } from '#core/util/round-and-clamp';
import { MAX_BEND_COUNT, type Position } from '#core/message/model';
import { simplifyStroke, getDistanceToSegment } from '#core/sender/stroke';
import { useMarksStore } from '../../stores/document/marks';
import { useSelectionStore } from '../../stores/document/selection';

export const OVERLAY_EXTENT = 4095;
const ARROW_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const HIT_TOLERANCE_PIXELS = 4;
const ARROW_STEP = 16;

export interface DrawingHandlers {
  readonly onSurfaceDown: (event: PointerEvent) => void;
  readonly onMarkDown: (event: PointerEvent, index: number) => void;
  readonly onBendDown: (event: PointerEvent, bend: number) => void;
  readonly onRadiusHandleDown: (event: PointerEvent) => void;
  readonly onPointerMove: (event: PointerEvent) => void;
  readonly onPointerUp: () => void;
  readonly onDoubleClick: (event: MouseEvent) => void;
  readonly onKeydown: (event: KeyboardEvent) => void;
}

/** Translates `positions` as a unit, clamping the offset so that all stay in range. */
function translatePositions(positions: readonly Position[], dx: number, dy: number): Position[] {
  const clampOffset = (offset: number, values: number[]): number =>
    roundAndClamp(offset, -Math.min(...values), OVERLAY_EXTENT - Math.max(...values));
  const offsetX = clampOffset(
    dx,
    positions.map(({ x }) => x),
  );
  const offsetY = clampOffset(
    dy,
    positions.map(({ y }) => y),
  );
  return positions.map(({ x, y }) => ({ x: x + offsetX, y: y + offsetY }));
}

export function useDrawing(surface: Readonly<Ref<SVGSVGElement | null>>): DrawingHandlers {
  const marks = useMarksStore();
  const selection = useSelectionStore();
  let dragHandler: ((dragPosition: Position) => void) | null = null;

  function getPointerPosition({ clientX, clientY }: MouseEvent): Position {
    const { left, top, width, height } = surface.value?.getBoundingClientRect() ?? new DOMRect();
    return {
      x: roundAndClamp(((clientX - left) / width) * OVERLAY_EXTENT, 0, OVERLAY_EXTENT),
      y: roundAndClamp(((clientY - top) / height) * OVERLAY_EXTENT, 0, OVERLAY_EXTENT),
    };
  }

  function startDrag(event: PointerEvent, onDrag: (dragPosition: Position) => void): void {
    event.stopPropagation();
    surface.value?.setPointerCapture(event.pointerId);
    dragHandler = onDrag;
  }

  /** Has a tolerance, since the two clicks of a double click are rarely on the same pixel. */
  function isOnBend(position: Position, bends: readonly Position[]): boolean {
    const tolerance =
      (HIT_TOLERANCE_PIXELS * OVERLAY_EXTENT) / (surface.value?.clientWidth ?? OVERLAY_EXTENT);
    return bends.some(({ x, y }) => Math.hypot(x - position.x, y - position.y) <= tolerance);
  }

  function onSurfaceDown(event: PointerEvent): void {
    const position = getPointerPosition(event);
    if (event.button !== 0) return;
    if (marks.tool === 'select') return selection.selectMark(null);
    // Otherwise the viewport would start to pan.
    event.stopPropagation();
    if (marks.tool === 'dot') {
      marks.addMark('dot', [position]);
      marks.tool = 'select';
    } else if (marks.tool === 'freehand') {
      marks.draftPath = [position];
      startDrag(event, (dragPosition) => (marks.draftPath = [...marks.draftPath, dragPosition]));
    } else if (!isOnBend(position, marks.draftPath.slice(-1))) {
      marks.draftPath = [...marks.draftPath, position];
      if (marks.draftPath.length === MAX_BEND_COUNT) marks.finishDraftPath();
    }
  }

  function onMarkDown(event: PointerEvent, index: number): void {
    const startPosition = getPointerPosition(event);
    const { positions } = marks.stageMarks[index];
    selection.selectMark(index);
    startDrag(event, (dragPosition) =>
      marks.updateSelectedMark(
        {
          positions: translatePositions(
            positions,
            dragPosition.x - startPosition.x,
            dragPosition.y - startPosition.y,
          ),
        },
        'drag',
      ),
    );
  }

  function onBendDown(event: PointerEvent, bend: number): void {
    const positions = marks.selected?.positions ?? [];
    const isRemoving = event.altKey && positions.length > 1;
    if (isRemoving) marks.updateSelectedMark({ positions: positions.toSpliced(bend, 1) });
    startDrag(
      event,
      (dragPosition) =>
        isRemoving || marks.updateSelectedMark({ positions: positions.with(bend, dragPosition) }, 'drag'),
    );
  }

  function onRadiusHandleDown(event: PointerEvent): void {
    const mark = marks.selected;
    const startPosition = getPointerPosition(event);
    if (!mark) return;
    const getRadiusAt = ({ x, y }: Position): number =>
      (Math.hypot(x - mark.positions[0].x, y - mark.positions[0].y) * 1024) / OVERLAY_EXTENT;
    startDrag(event, (dragPosition) =>
      marks.setAppearance(
        {
          radius: roundAndClamp(mark.radius + getRadiusAt(dragPosition) - getRadiusAt(startPosition), 0, 63),
        },
        'drag',
      ),
    );
  }

  function onPointerUp(): void {
    if (dragHandler && marks.tool === 'freehand') marks.finishDraftPath(simplifyStroke(marks.draftPath));
    dragHandler = null;
  }

  /** Finishes the draft path, or inserts a bend into the selected one. */
  function onDoubleClick(event: MouseEvent): void {
    if (marks.tool === 'path') return marks.finishDraftPath();
    const mark = marks.selected;
    const position = getPointerPosition(event);
    if (
      mark?.kind !== 'path' ||
      mark.positions.length === MAX_BEND_COUNT ||
      isOnBend(position, mark.positions)
    )
      return;
    const distances = mark.positions
      .slice(1)
      .map((bend, i) => getDistanceToSegment(position, mark.positions[i], bend));
    marks.updateSelectedMark({
      positions: mark.positions.toSpliced(distances.indexOf(Math.min(...distances)) + 1, 0, position),
    });
  }

  function onKeydown(event: KeyboardEvent): void {
    const mark = marks.selected;
    const step = event.shiftKey ? 8 * ARROW_STEP : ARROW_STEP;
    if (selection.mark !== null && ['Delete', 'Backspace'].includes(event.key))
      marks.removeMark(selection.mark);
    else if (mark && event.key in ARROW_DIRECTIONS)
      marks.updateSelectedMark(
        {
          positions: translatePositions(
            mark.positions,
            step * ARROW_DIRECTIONS[event.key][0],
            step * ARROW_DIRECTIONS[event.key][1],
          ),
        },
        'nudge',
      );
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return {
    onSurfaceDown,
    onMarkDown,
    onBendDown,
    onRadiusHandleDown,
    onPointerMove: (event) => dragHandler?.(getPointerPosition(event)),
    onPointerUp,
    onDoubleClick,
    onKeydown,
  };
}
