// Reopens the world that an exported file carries in its labels.
import * as z from 'zod';
import { LabelKey, type ExportLabels } from '#core/export/labels';
import {
  readLabelsFromJson,
  readLabelsFromGlb,
  readLabelsFromSchem,
  readLabelsFromVox,
} from '#core/export/readers/model-labels';
import { readLabelsFromPng } from '#core/export/readers/png-labels';
import { parseJsonAs, validateValue } from '#core/input/json';
import { prefixError, createSuccess, createFailure, type Failure, type Result } from '#core/input/result';
import { decodeBase64url } from '#core/message/text';
import { validateGrid, SHAPES } from '#core/receiver/grid';
import { vocabularySchema } from '#core/vocabulary/schema';
import { openGlowLink } from './open-glow';
import type { BinaryExportFormat, ParsedInput } from './parsed-input';
import { MAX_WORLD_NAME_LENGTH, messageTextSchema } from './schema';
import { createTransientWorld, createWorldContent, UNTITLED } from './world';

/** The name may come from a file name, and so exceed the maximum length of a saved world's name. */
const worldLabelSchema = z.object({
  name: z.string().transform((name) => name.slice(0, MAX_WORLD_NAME_LENGTH) || UNTITLED),
  vocabulary: vocabularySchema,
});

const LABEL_READERS = {
  png: ['PNG', readLabelsFromPng],
  glb: ['GLB', readLabelsFromGlb],
  vox: ['MagicaVoxel file', readLabelsFromVox],
  schem: ['schematic or gzip file', readLabelsFromSchem],
} as const;

export function openBinaryExport(format: BinaryExportFormat, file: Uint8Array): Result<ParsedInput> {
  const [fileType, readLabels] = LABEL_READERS[format];
  return openLabels(fileType, readLabels(file));
}

export function openTextExport(messageText: string): Result<ParsedInput> {
  return openLabels('map', readLabelsFromJson(messageText));
}

const QUOTABLE_MESSAGE_PATTERN = /^[\w-]{1,400}$/;

/** The message does not build the edited cells, so opening it would silently drop the edits. */
function rejectEditedExport(fileType: string, message = ''): Failure {
  const hint = QUOTABLE_MESSAGE_PATTERN.test(message) ? ` The world before the edits is ${message}` : '';
  const cause = 'a player’s edits are not part of its message. Open its replay log instead';
  return createFailure('edited-export', `This ${fileType} holds an edited field, and ${cause}.${hint}`);
}

function openLabels(fileType: string, labelsResult: Result<ExportLabels>): Result<ParsedInput> {
  if (!labelsResult.ok) return labelsResult;
  const labels: Partial<ExportLabels> = labelsResult.value;
  const messageText = labels[LabelKey.message];
  const worldText = labels[LabelKey.world];
  const glow = labels[LabelKey.glow];
  if (glow !== undefined) return openGlowLink(glow);
  if (labels[LabelKey.edited] !== undefined) return rejectEditedExport(fileType, messageText);
  if (messageText === undefined) {
    const cause = labels[LabelKey.fingerprint]
      ? 'A long message is in the first slice alone.'
      : 'Only Ninety’s exports do, and other programs may drop it when they save or send one.';
    return createFailure('no-message', `This ${fileType} carries no message. ${cause}`);
  }
  const message = validateValue(messageText, messageTextSchema, 'damaged-file');
  if (!message.ok) return prefixError(`The file’s “${LabelKey.message}” is damaged`, message);
  const bytes = decodeBase64url(messageText);
  if (worldText === undefined) return createSuccess({ bytes });

  const worldLabel = parseJsonAs(worldText, worldLabelSchema, 'damaged-file');
  if (!worldLabel.ok) return prefixError(`The file’s “${LabelKey.world}” is damaged`, worldLabel);
  const content = { ...createWorldContent(UNTITLED, messageText), ...worldLabel.value };
  const shape = SHAPES.find((candidate) => candidate === labels[LabelKey.shape]);
  const grid = shape && validateGrid(shape, Number(labels[LabelKey.size]));
  if (grid?.ok) content.previewSizes[grid.value.shape] = grid.value.width;
  return createSuccess({ bytes, world: createTransientWorld(content) });
}
