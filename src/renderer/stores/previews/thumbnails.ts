// Renders and caches thumbnails of worlds and of glows.
import { until } from '@vueuse/core';
import pLimit from 'p-limit';
import { readGlowLink } from '#core/glow/link';
import { decodeMessage } from '#core/message/decode';
import { decodeBase64url } from '#core/message/text';
import { findLargestGridWithinCost } from '#core/receiver/cost';
import type { CellGrid } from '#core/receiver/field';
import { countGridCells, toGrid } from '#core/receiver/grid';
import { buildWorker, exportWorker } from '../../workers/clients';
import { usePreviewsStore } from './previews';

type RgbaPixels = Uint8ClampedArray<ArrayBuffer>;

const MAX_COST_PER_CELL = 2500;
const MAX_BASE64URL_LENGTH = 20_000;

/** An LRU cache that renders one miss at a time, so that a preview never queues behind more than one thumbnail. */
class ThumbnailCache<Thumbnail> {
  readonly #capacity: number;
  readonly #enqueue = pLimit(1);
  /** Least recently used first. */
  readonly #entries = new Map<string, Thumbnail>();

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** Null if `render` returns null, or if `signal` aborts while the request is queued. */
  async getOrRender(
    key: string,
    signal: AbortSignal,
    render: () => Promise<Thumbnail | null>,
  ): Promise<Thumbnail | null> {
    const thumbnail =
      this.#entries.get(key) ??
      (await this.#enqueue(() => (signal.aborted ? null : (this.#entries.get(key) ?? render()))));
    if (thumbnail === null) return null;
    this.#entries.delete(key);
    this.#entries.set(key, thumbnail);
    if (this.#entries.size > this.#capacity) {
      const [oldestKey] = this.#entries.keys();
      this.#entries.delete(oldestKey);
    }
    return thumbnail;
  }
}

/** 8 MB at the library list's size of 64². */
const worldCache = new ThumbnailCache<CellGrid>(2000);
const glowCache = new ThumbnailCache<RgbaPixels>(300);

/** A small flat build. Null if the message is invalid or too long, or if `signal` aborts before the build starts. */
export async function getWorldThumbnail(
  base64url: string,
  size: number,
  signal: AbortSignal,
): Promise<CellGrid | null> {
  if (base64url.length > MAX_BASE64URL_LENGTH) return null;
  return worldCache.getOrRender(`${size} ${base64url}`, signal, async () => {
    const bytes = decodeBase64url(base64url);
    const message = decodeMessage(bytes);
    if (!message.ok) return null;
    const requestedGrid = toGrid({ shape: 'flat', size });
    const grid = findLargestGridWithinCost(
      message.value,
      requestedGrid,
      MAX_COST_PER_CELL * countGridCells(requestedGrid),
    );
    const preview = await buildWorker.run((api, options) =>
      api.buildPreview({ bytes, grid, engine: 'cpu', priority: 'preview' }, options),
    );
    return preview.ok ? preview.value.field : null;
  });
}

/** Waits for preview builds to end. Null without WebGPU, or if `signal` aborts before rendering starts. */
export async function getGlowThumbnail(
  link: string,
  size: number,
  signal: AbortSignal,
): Promise<RgbaPixels | null> {
  return glowCache.getOrRender(`${size} ${link}`, signal, async () => {
    const scene = readGlowLink(link);
    if (!scene.ok) return null;
    await until(() => usePreviewsStore().isBusy).toBe(false);
    if (signal.aborted) return null;
    const pixels = await exportWorker.run((api) => api.renderGlowThumbnail(scene.value, size));
    return pixels.ok ? pixels.value : null;
  });
}
