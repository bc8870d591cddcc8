/** Synchronizes zoom and pan across the images of a strip. Pages inline this file, so it must have no imports. */
export function syncZoom(root: ParentNode): void {
  for (const strip of root.querySelectorAll<HTMLElement>('.strip')) {
    const slider = strip.querySelector('input');
    if (!slider) continue;
    const views = [...strip.querySelectorAll<HTMLElement>('.view')];
    // The top left corner of the visible region, as fractions of the image's width and height.
    let left = 0;
    let top = 0;
    let zoom = 1;

    const panTo = (x: number, y: number): void => {
      [left, top] = [x, y].map((offset) => Math.min(1 - 1 / zoom, Math.max(0, offset)));
      strip.style.setProperty('--view', `scale(${zoom}) translate(${-100 * left}%, ${-100 * top}%)`);
      slider.value = String(Math.log2(zoom));
      for (const image of strip.querySelectorAll('img'))
        image.classList.toggle('smooth', image.naturalWidth > zoom * image.clientWidth * devicePixelRatio);
    };
    const zoomTo = (requestedZoom: number, x = 0.5, y = 0.5): void => {
      const previousZoom = zoom;
      zoom = Math.min(2 ** Number(slider.max), Math.max(1, requestedZoom));
      panTo(left + x / previousZoom - x / zoom, top + y / previousZoom - y / zoom);
    };

    slider.addEventListener('input', () => zoomTo(2 ** Number(slider.value)));
    strip.addEventListener('load', () => panTo(left, top), true);
    panTo(left, top);
    for (const view of views) {
      const zoomAt = ({ clientX, clientY }: MouseEvent, factor: number): void => {
        const { x, y, width, height } = view.getBoundingClientRect();
        zoomTo(zoom * factor, (clientX - x) / width, (clientY - y) / height);
      };
      view.addEventListener('dblclick', (event) => zoomAt(event, event.shiftKey ? 0.5 : 2));
      view.addEventListener(
        'wheel',
        (event) => {
          // Without a modifier, the wheel scrolls the page. Browsers report a pinch as Ctrl+wheel.
          if (!event.ctrlKey && !event.metaKey) return;
          event.preventDefault();
          zoomAt(event, 2 ** (-Math.max(-50, Math.min(50, event.deltaY)) / 100));
        },
        { passive: false },
      );
      view.addEventListener('pointerdown', ({ pointerId }) => view.setPointerCapture(pointerId));
      view.addEventListener('pointermove', ({ pointerId, movementX, movementY }) => {
        if (!view.hasPointerCapture(pointerId)) return;
        panTo(left - movementX / (zoom * view.clientWidth), top - movementY / (zoom * view.clientHeight));
      });
      view.addEventListener('keydown', (event) => {
        const step = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'].map((key) =>
          event.key === key ? 0.1 / zoom : 0,
        );
        if (zoom === 1 || !step.some(Boolean)) return;
        event.preventDefault();
        panTo(left - step[0] + step[1], top - step[2] + step[3]);
      });
    }
  }
}
