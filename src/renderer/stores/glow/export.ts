// Exports of the glow: the form, its cost estimate and the running task.
import { defineStore } from 'pinia';
import { computed, reactive, shallowRef } from 'vue';
import { describeTimeLeft } from '#core/util/duration';
import { validatePoster, estimatePoster, type Poster, POSTER_DEFAULTS } from '#core/export/poster';
import type { GlowScene } from '#core/glow/glow-parameters';
import { getLoopBitrate, validateGlowLoop, listLoopFrames, type GlowLoop } from '#core/glow/loop';
import { type GlowImageSize, estimateGlowWork } from '#core/glow/renderer';
import { createFailure, type Result } from '#core/input/result';
import { createGlowOnlyContent } from '#core/world/open-glow';
import { slugifyName } from '#core/util/slug';
import { sanitizeWorldName } from '#core/world/world';
import { callApi } from '../../api-client';
import { downloadFile } from '../../ui/files';
import { libraryApi, useCatalogStore } from '../library/catalog';
import { useThroughputStore } from '../batch/runner';
import { useDocumentStore } from '../document/document';
import { useGlowStore } from './glow';
import { useGlowTask } from './task';
import { usePanesStore } from '../window/panes';
import { useToastsStore } from '../window/toasts';

export const GLOW_EXPORTS = ['poster', 'loop'] as const;

interface ExportForms {
  poster: Omit<Poster, keyof GlowScene>;
  loop: Omit<GlowLoop, keyof GlowScene>;
}

/** The cost of reading a frame back, applying exposure and encoding it. */
const SECONDS_PER_VIDEO_PIXEL = 6e-8;

export const useGlowExportStore = defineStore('glow-export', () => {
  const document = useDocumentStore();
  const glow = useGlowStore();
  const panes = usePanesStore();
  const toasts = useToastsStore();
  const { progress, run, stop } = useGlowTask();
  const kind = shallowRef<(typeof GLOW_EXPORTS)[number]>('poster');
  const forms = reactive<ExportForms>({
    poster: { width: 3840, height: 2160, ...POSTER_DEFAULTS },
    loop: { width: 1280, height: 720, rays: 4, seconds: 8 },
  });
  const throughput = useThroughputStore();
  let startTime = 0;
  let estimatedSeconds = 1;

  const exportRequest = computed((): Result<Poster | GlowLoop> => {
    if (throughput.glowRate?.ok === false) return throughput.glowRate;
    if (!glow.scene)
      return createFailure('no-glow', 'There is no glow to export: it needs a valid message or a preset.');
    return kind.value === 'poster'
      ? validatePoster({ ...glow.scene, ...forms.poster })
      : validateGlowLoop({ ...glow.scene, ...forms.loop });
  });

  const cost = computed(() => {
    if (!exportRequest.value.ok || !throughput.glowRate?.ok) return null;
    const settings = exportRequest.value.value;
    const costPerSecond = throughput.glowRate.value;
    if ('bits' in settings) return estimatePoster(settings, costPerSecond);
    const secondsPerFrame =
      estimateGlowWork(settings) / costPerSecond + settings.width * settings.height * SECONDS_PER_VIDEO_PIXEL;
    return {
      seconds: listLoopFrames(settings).length * secondsPerFrame,
      bytes: (getLoopBitrate(settings) * settings.seconds) / 8,
    };
  });

  /** The dimensions whose aspect ratio the preview takes while the export form is visible. */
  const previewAspect = computed((): GlowImageSize | null =>
    panes.lowerTab === 'glow' && glow.section === 'export' && exportRequest.value.ok
      ? exportRequest.value.value
      : null,
  );

  async function startExport(): Promise<void> {
    if (!exportRequest.value.ok) return;
    const settings = exportRequest.value.value;
    const baseName = `${slugifyName(document.content.name)}-glow-${settings.width}x${settings.height}`;
    startTime = performance.now();
    estimatedSeconds = cost.value?.seconds ?? 1;
    const exported = await run((api, options) =>
      'bits' in settings ? api.renderPoster(settings, options) : api.renderLoop(settings, options),
    );
    if (exported) downloadFile(`${baseName}.${exported.extension}`, [exported.file]);
  }

  async function saveAsGlowOnly(): Promise<void> {
    if (!glow.scene) return;
    const content = createGlowOnlyContent(glow.scene, sanitizeWorldName(`${document.content.name} glow`));
    const saved = await callApi(libraryApi.$post({ json: { content, origin: null, base: null } }));
    if (!saved.ok) return toasts.showPersistentError(`Not saved. ${saved.error.message}`);
    toasts.showInfo(`Saved as “${content.name}”, without the message.`);
    await useCatalogStore().refresh();
  }

  const timeLeft = computed(() =>
    describeTimeLeft(progress.value ?? 0, (performance.now() - startTime) / 1000, estimatedSeconds),
  );
  return {
    kind,
    forms,
    exportRequest,
    cost,
    previewAspect,
    progress,
    timeLeft,
    startExport,
    stop,
    saveAsGlowOnly,
  };
});
