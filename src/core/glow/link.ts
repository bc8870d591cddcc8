// The glow link, version 1. It is a stored format, specified in docs/glow.md.
import CRC32 from 'crc-32';
import { unescapeLinkText } from '#core/input/link-text';
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { decodeBase64url, toBase64url } from '#core/message/text';
import { roundToFloat32, type Glow, MAX_FOLD_COUNT, type GlowScene } from './glow-parameters';
import { fromStoredKnobs, toStoredKnobs } from './stored-glow';

const VERSION = 1;
const FLOAT_COUNT = 22;
const FLOATS_OFFSET = 3;
const CHECKSUM_OFFSET = FLOATS_OFFSET + 4 * FLOAT_COUNT;
const PAYLOAD_BYTES = CHECKSUM_OFFSET + 2;
const PAYLOAD_CHARACTERS = (PAYLOAD_BYTES / 3) * 4;
const MAX_LINK_OCCURRENCES = 100;

function computeChecksum(bytes: Uint8Array): number {
  return CRC32.buf(bytes.subarray(0, CHECKSUM_OFFSET)) & 0xffff;
}

export function toGlowLink(scene: GlowScene): string {
  const knobs = toStoredKnobs(scene.knobs);
  const bytes = new Uint8Array(PAYLOAD_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set([VERSION, Number(knobs.inverted), knobs.folds]);
  const floats = [
    ...knobs.fold,
    ...knobs.offset,
    knobs.k,
    knobs.zoom,
    ...knobs.pan,
    knobs.tilt,
    ...knobs.axis,
    knobs.swing,
    knobs.drift,
    knobs.hue,
    knobs.hueDrift,
    knobs.depthSaturation,
    knobs.inversionSaturation,
    knobs.exposure,
    scene.time,
  ];
  floats.forEach((value, index) => view.setFloat32(FLOATS_OFFSET + 4 * index, roundToFloat32(value)));
  view.setUint16(CHECKSUM_OFFSET, computeChecksum(bytes));
  return `ninety://glow/${toBase64url(bytes)}`;
}

function decodePayload(bytes: Uint8Array): Result<GlowScene> {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const [, invertedFlag, folds] = bytes;
  const floats = Array.from({ length: FLOAT_COUNT }, (_, index) =>
    view.getFloat32(FLOATS_OFFSET + 4 * index),
  );
  if (view.getUint16(CHECKSUM_OFFSET) !== computeChecksum(bytes))
    return createFailure('bad-link', 'The glow link fails its checksum: a character was changed or lost.');
  if (invertedFlag > 1)
    return createFailure('bad-link', `The glow link’s inverted flag must be 0 or 1; got ${invertedFlag}.`);
  if (folds < 1 || folds > MAX_FOLD_COUNT)
    return createFailure(
      'bad-link',
      `The glow link’s folds must be from 1 to ${MAX_FOLD_COUNT}; got ${folds}.`,
    );
  if (!floats.every(Number.isFinite))
    return createFailure('bad-link', 'The glow link’s parameters must be finite; got NaN or Infinity.');
  let index = 0;
  const readFloat = (): number => roundToFloat32(floats[index++]);
  const knobs = fromStoredKnobs({
    fold: [readFloat(), readFloat(), readFloat()],
    offset: [readFloat(), readFloat(), readFloat()],
    k: readFloat(),
    folds,
    zoom: readFloat(),
    pan: [readFloat(), readFloat()],
    tilt: readFloat(),
    axis: [readFloat(), readFloat(), readFloat()],
    swing: readFloat(),
    drift: readFloat(),
    hue: readFloat(),
    hueDrift: readFloat(),
    depthSaturation: readFloat(),
    inversionSaturation: readFloat(),
    exposure: readFloat(),
    inverted: invertedFlag === 1,
  });
  return createSuccess({ knobs, time: readFloat() });
}

/** The base64url text after each occurrence of the link prefix, longest first. */
function findPayloads(text: string): string[] {
  return unescapeLinkText(text)
    .split(/ninety:\/\/glow\//i, 1 + MAX_LINK_OCCURRENCES)
    .slice(1)
    .map((rest) => rest.slice(0, 20 * PAYLOAD_CHARACTERS).replace(/\s/g, ''))
    .map((unwrapped) => unwrapped.slice(0, PAYLOAD_CHARACTERS).split(/[^\w-]/, 1)[0])
    .sort((a, b) => b.length - a.length);
}

/** The link may be in quotes or brackets, wrapped over lines, among other words, or in Markdown with itself as its label. */
export function readGlowLink(text: string): Result<GlowScene> {
  const payloads = findPayloads(text);
  if (payloads.length === 0)
    return createFailure('bad-link', 'The text contains no glow link; expected the prefix ninety://glow/.');
  const [payload] = payloads;
  if (!payloads.every((other) => payload.startsWith(other)))
    return createFailure('bad-link', 'The text contains several different glow links; expected one.');
  const [version] = payload.length >= 4 ? decodeBase64url(payload.slice(0, 4)) : [VERSION];
  if (version !== VERSION)
    return createFailure(
      'newer-format',
      `The glow link has version ${version}; expected ${VERSION}. It is corrupt, or from a newer release of Ninety.`,
    );
  return payload.length === PAYLOAD_CHARACTERS
    ? decodePayload(decodeBase64url(payload))
    : createFailure(
        'bad-link',
        `The glow link is truncated: it has ${payload.length} of ${PAYLOAD_CHARACTERS} characters.`,
      );
}

export function getChosenGlowLink(glow: Glow | undefined): string | undefined {
  return glow?.kind === 'knobs' ? toGlowLink(glow) : undefined;
}
