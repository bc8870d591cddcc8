import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import { toExposedPixels } from '#core/glow/radiance';
import { toGlowLink } from '#core/glow/link';
import { getLoopBitrate, FRAMES_PER_SECOND, listLoopFrames, type GlowLoop } from '#core/glow/loop';
import type { GlowRenderer } from '#core/glow/renderer';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { splitProgress, type TaskOptions } from '#core/util/task';

export interface ExportedFile {
  readonly extension: string;
  readonly file: Blob;
}

/** Prefers H.264 in MP4, which has the widest playback support, but which not every browser can encode. */
export async function encodeLoopVideo(
  loop: GlowLoop,
  renderer: GlowRenderer,
  options: TaskOptions,
): Promise<Result<ExportedFile>> {
  const { width, height } = loop;
  const quality = new Quality({ bitrate: getLoopBitrate(loop) });
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, quality });
  if (!codec)
    return createFailure('no-encoder', `This machine has no video encoder for ${width} × ${height}.`);
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(source, { frameRate: FRAMES_PER_SECOND });
  output.setMetadataTags({ comment: toGlowLink(loop) });
  await output.start();

  const frames = listLoopFrames(loop);
  for (const [index, frame] of frames.entries()) {
    const radiance = await renderer
      .render(frame, splitProgress(options, index, frames.length))
      .catch(async (error: unknown) => {
        await output.cancel();
        throw error;
      });
    const timing = { timestamp: index / FRAMES_PER_SECOND, duration: 1 / FRAMES_PER_SECOND };
    const sample = new VideoSample(toExposedPixels(radiance, loop.knobs), {
      format: 'RGBX',
      codedWidth: width,
      codedHeight: height,
      ...timing,
    });
    await source.add(sample).finally(() => sample.close());
  }
  await output.finalize();
  return createSuccess({
    extension: format.fileExtension.slice(1),
    file: new Blob([output.target.buffer ?? '']),
  });
}
