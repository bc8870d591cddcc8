import { existsSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { describeCost } from '#batch/plan/estimate';
import {
  validatePoster,
  estimatePoster,
  type Poster,
  POSTER_DEFAULTS,
  streamPosterPng,
  parseImageSize,
} from '#core/export/poster';
import { deriveGlowParameters } from '#core/glow/derive';
import type { GlowScene } from '#core/glow/glow-parameters';
import { toGlowLink } from '#core/glow/link';
import { GLOW_PRESETS, findGlowPreset } from '#core/glow/presets';
import { toStoredKnobs } from '#core/glow/stored-glow';
import { createSuccess, createFailure, type Result, catchCancellation, toJobError } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import { generateShadertoyGlsl } from '#views/glow/shader-source';
import { setHandler } from '../command';
import { readWorldsAndGlows } from '../input/worlds';
import {
  createDryRunOption,
  createOverwriteOption,
  parseDecimalOption,
  parseNonNegativeInteger,
} from '../options/common';
import { checkOutput, createContentCheck, writeOutput } from '../output/files';
import type { CommandResult } from '../output/result';
import { openGlowRenderer } from '../runtime/glow-renderer';
import { withProgressBar } from '../runtime/services';

interface GlowOptions extends Partial<Pick<Poster, 'rays' | 'bits' | 'dpi' | 'time'>> {
  readonly size: string;
  readonly out?: string;
  readonly overwrite?: boolean;
  readonly dryRun?: boolean;
}

const PRESET_NAMES = Object.keys(GLOW_PRESETS);

async function readScene(argument: string): Promise<Result<GlowScene>> {
  const preset = findGlowPreset(argument);
  if (preset && !(existsSync(argument) && statSync(argument).isFile()))
    return createSuccess({ knobs: preset, time: 0 });
  const inputs = await readWorldsAndGlows([argument]);
  if (!inputs.ok) {
    const { code, message } = inputs.error;
    return code === 'not-found'
      ? createFailure(code, `${message} The presets are ${PRESET_NAMES.join(', ')}.`)
      : inputs;
  }
  const [{ bytes, world }] = inputs.value;
  if (world?.glow.kind === 'knobs') return createSuccess(world.glow);
  const message = decodeMessage(bytes);
  return message.ok ? createSuccess({ knobs: deriveGlowParameters(message.value), time: 0 }) : message;
}

async function renderPoster(
  poster: Poster,
  { out, dryRun }: GlowOptions,
  sceneJson: object,
): Promise<CommandResult> {
  const opened = await openGlowRenderer();
  if (!opened.ok) return { ...opened, status: 1 };
  const renderer = opened.value;
  const { adapterName: adapter } = renderer;
  const { width, height, rays, bits, dpi } = poster;
  const json = { ...sceneJson, width, height, rays, bits, dpi, adapter };
  const estimate =
    dryRun || process.stderr.isTTY ? estimatePoster(poster, await renderer.measureWorkPerSecond()) : null;
  const estimateText = estimate && `${width} × ${height} on ${adapter}: ${describeCost(estimate)}`;
  if (dryRun || out === undefined)
    return createSuccess({
      json: () => ({ ...json, ...(estimate && { seconds: estimate.seconds, bytes: estimate.bytes }) }),
      lines: () => [estimateText ?? ''],
    });
  if (estimateText) process.stderr.write(`${estimateText}\n`);

  return withProgressBar(async (startProgressBar) => {
    const options = startProgressBar(estimate?.seconds);
    const startTime = performance.now();
    const chunks = streamPosterPng(poster, renderer, options);
    const written = await catchCancellation(writeOutput(out, 'glow', chunks), options).catch(toJobError);
    if (!written.ok) return { ...written, status: 1 };
    const seconds = (performance.now() - startTime) / 1000;
    return createSuccess({ json: () => ({ ...json, seconds, files: [out] }), lines: () => [`Wrote ${out}`] });
  });
}

function parseBitDepth(text: string): number {
  if (text === '8' || text === '16') return Number(text);
  throw new InvalidArgumentError('Expected 8 or 16.');
}

export function defineGlowCommand(command: Command): void {
  command
    .argument(
      '[glow]',
      'a message in any form, a glow’s link, a poster, or a preset; without it, list the presets',
    )
    .option('--out <file>', 'a .png poster, or .glsl for Shadertoy')
    .addOption(createOverwriteOption())
    .option('--size <WxH>', 'up to 16384 pixels a side', '1920x1080')
    .option('--rays <n>', 'for each pixel, up to 64 (default: 4)', parseNonNegativeInteger)
    .option('--bits <8|16>', 'for each channel; 8 are dithered (default: 8)', parseBitDepth)
    .option('--dpi <n>', 'for printing (default: 300)', parseNonNegativeInteger)
    .option('--time <seconds>', 'another moment than the glow’s own', parseDecimalOption)
    .addOption(createDryRunOption());
  setHandler(command, runGlowCommand);
}

async function runGlowCommand(argument: string | undefined, options: GlowOptions): Promise<CommandResult> {
  const {
    out,
    dryRun,
    rays = POSTER_DEFAULTS.rays,
    bits = POSTER_DEFAULTS.bits,
    dpi = POSTER_DEFAULTS.dpi,
  } = options;
  if (argument === undefined) {
    if (out !== undefined)
      return createFailure('bad-usage', '--out requires a glow argument: a message, a link or a preset.');
    return createSuccess({ json: () => ({ presets: PRESET_NAMES }), lines: () => PRESET_NAMES });
  }
  const extension = out === undefined ? undefined : extname(out).toLowerCase();
  if (extension !== undefined && extension !== '.png' && extension !== '.glsl')
    return createFailure('bad-format', `--out must end in .png or .glsl; got “${out}”.`);
  const size = parseImageSize(options.size);
  if (!size.ok) return size;
  const baseScene = await readScene(argument);
  if (!baseScene.ok) return baseScene;
  const scene = { knobs: baseScene.value.knobs, time: options.time ?? baseScene.value.time };
  const poster = validatePoster({ ...scene, ...size.value, rays, bits, dpi });
  if (!poster.ok) return poster;

  const sceneJson = { link: toGlowLink(scene), knobs: toStoredKnobs(scene.knobs), time: scene.time };
  const createShader = (): Uint8Array[] => [Buffer.from(generateShadertoyGlsl(scene))];
  if (out !== undefined && !dryRun) {
    const replaceable = await checkOutput(out, { command: 'glow', overwrite: options.overwrite }, [
      createContentCheck(createShader),
    ]);
    if (!replaceable.ok) return replaceable;
  }
  if (extension === '.png' || (dryRun && extension === undefined))
    return renderPoster(poster.value, options, sceneJson);
  if (out === undefined || dryRun)
    return createSuccess({ json: () => sceneJson, lines: () => [sceneJson.link] });
  const written = await writeOutput(out, 'glow', createShader());
  if (!written.ok) return { ...written, status: 1 };
  return createSuccess({ json: () => ({ ...sceneJson, files: [out] }), lines: () => [`Wrote ${out}`] });
}
