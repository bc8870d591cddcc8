import { createSuccess, type Result } from '#core/input/result';
import {
  getMessageLayout,
  POSITION_BYTES,
  readBitRange,
  type SectionLayout,
  X_RANGE,
  Y_RANGE,
} from './layout';
import {
  createBlankMark,
  createBlankStage,
  type Mark,
  type MarkKind,
  type Message,
  type Position,
  type Stage,
  type Version,
} from './model';
import { scanMessage, type MessageSection } from './outline';

export function decodeMessage(bytes: Uint8Array): Result<Message> {
  const { version, sections: parts, error: refusal } = scanMessage(bytes);
  if (refusal) return { ok: false, error: refusal };
  if (version === null) throw new Error('The outline has neither an error nor a version');

  const stages: Stage[] = [];
  let marks: Mark[] = [];
  for (const section of parts) {
    if (section.type === 'stage') {
      marks = [];
      stages.push(decodeStage(bytes, version, section, marks));
    } else if (section.type === 'mark' && section.kind) {
      marks.push(decodeMark(bytes, version, section, section.kind));
    }
  }
  return createSuccess(decodeHeader(bytes, version, stages));
}

/** Assigns the section's value fields to `model`, and returns it. */
function decodeFields<Model extends object>(
  bytes: Uint8Array,
  offset: number,
  layout: SectionLayout,
  model: Model,
): Model {
  for (const { definition, ranges } of layout.valueFields) {
    (model as Record<string, unknown>)[definition.key] = definition.elements
      ? ranges.map((range) => readBitRange(bytes, offset, range))
      : readBitRange(bytes, offset, ranges[0]);
  }
  return model;
}

export function decodeHeader(bytes: Uint8Array, version: Version, stages: Stage[]): Message {
  return decodeFields(bytes, 0, getMessageLayout(version).header, { version, seed: 0, stages });
}

export function decodeStage(
  bytes: Uint8Array,
  version: Version,
  section: MessageSection,
  marks: Mark[],
): Stage {
  return decodeFields(bytes, section.offset, getMessageLayout(version).stage, createBlankStage(marks));
}

export function decodeMark(
  bytes: Uint8Array,
  version: Version,
  section: MessageSection,
  kind: MarkKind,
): Mark {
  const layout = getMessageLayout(version).marks[kind];
  let offset = section.offset + layout.byteLength;
  // The largest message has two million positions, so they are preallocated object literals.
  const positions = new Array<Position>((section.end - offset) / POSITION_BYTES);
  for (let index = 0; offset < section.end; index++, offset += POSITION_BYTES)
    positions[index] = { x: readBitRange(bytes, offset, X_RANGE), y: readBitRange(bytes, offset, Y_RANGE) };
  return decodeFields(bytes, section.offset, layout, createBlankMark(kind, positions));
}
