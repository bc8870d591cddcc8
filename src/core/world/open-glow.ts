// Opens a glow link or glow parameters as a world that has no message.
import { LabelKey } from '#core/export/labels';
import type { GlowScene } from '#core/glow/glow-parameters';
import { readGlowLink, toGlowLink } from '#core/glow/link';
import { readGlowParameters } from '#core/glow/parse-json';
import { createSuccess, type Result } from '#core/input/result';
import type { ParsedInput } from './parsed-input';
import type { WorldContent } from './schema';
import { createTransientWorld, createWorldContent, UNTITLED } from './world';

export function createGlowOnlyContent({ knobs, time }: GlowScene, name = UNTITLED): WorldContent {
  return { ...createWorldContent(name, null), glow: { kind: 'knobs', knobs, time } };
}

export function openGlowLink(text: string): Result<ParsedInput> {
  return openScene(readGlowLink(text));
}

export function openGlowParameters(text: string): Result<ParsedInput> {
  return openScene(readGlowParameters(text));
}

function openScene(scene: Result<GlowScene>): Result<ParsedInput> {
  if (!scene.ok) return scene;
  return createSuccess({
    bytes: new Uint8Array(),
    world: createTransientWorld(createGlowOnlyContent(scene.value)),
    glowLink: toGlowLink(scene.value),
  });
}

/** A poster's glow link is within this many bytes of its start. */
export const POSTER_HEADER_BYTES = 512;

/** For a file over the size limit, as a poster may be. Returns null if `header` is not a poster's. */
export function openPosterHeader(header: Uint8Array): Result<ParsedInput> | null {
  const text = String.fromCharCode(...header);
  return text.includes(`tEXt${LabelKey.glow}\0`) ? openGlowLink(text) : null;
}
