import type { Command } from 'commander';
import { createSuccess } from '#core/input/result';
import { formatFieldBits, listBitFields } from '#core/message/bit-fields';
import { pluralize } from '#core/util/strings';
import { listNotices } from '#core/message/notices';
import { type MessageOutline, scanMessage, getSectionName } from '#core/message/outline';
import { summarizeSection } from '#core/message/summaries';
import { toBase64url, toHex } from '#core/message/text';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { setHandler } from '../command';
import { readWorldInputs } from '../input/worlds';
import { createVocabularyOption, MESSAGE_HELP, type VocabularyOptions } from '../options/common';
import { toBitFieldJson, toWarningJson } from '../output/json';
import type { CommandResult } from '../output/result';

export function defineInspectCommand(command: Command): void {
  command.argument('<message>', MESSAGE_HELP).addOption(createVocabularyOption());
  setHandler(command, runInspectCommand);
}

async function runInspectCommand(argument: string, options: VocabularyOptions): Promise<CommandResult> {
  const inputs = await readWorldInputs([argument], options.vocabulary);
  if (!inputs.ok) return inputs;
  const [{ bytes, vocabulary }] = inputs.value;
  const names = getMaterialNames(vocabulary);
  const outline = scanMessage(bytes);
  const lines = (): Iterable<string> => formatInspection(outline, names);
  if (outline.error) return { ok: false, error: outline.error, lines };
  return createSuccess({
    lines,
    json: () => ({
      message: toBase64url(bytes),
      length: bytes.length,
      notices: listNotices(outline).map(toWarningJson),
      fields: iterateFieldJson(outline, names),
    }),
  });
}

function* iterateFieldJson(outline: MessageOutline, names: readonly string[]): Generator<object> {
  for (const part of outline.sections) yield* listBitFields(outline, part, names).map(toBitFieldJson);
}

function formatRow(
  offset: string,
  hex: string,
  bits: string,
  label: string,
  raw: string,
  meaning: string,
): string {
  return `${offset.padStart(6)}  ${hex.padEnd(11)}  ${bits.padEnd(17)}  ${label.padEnd(22)} ${raw.padStart(10)}  ${meaning}`;
}

function* formatInspection(outline: MessageOutline, names: readonly string[]): Generator<string> {
  const { bytes, sections: parts } = outline;
  if (bytes.length === 0) return;
  yield formatRow('offset', 'bytes', 'bits', 'field', 'raw', 'meaning');
  for (const part of parts) {
    yield `\n${getSectionName(part)}: ${summarizeSection(outline, part, names)}`;
    for (const field of listBitFields(outline, part, names)) {
      const hex = toHex(bytes.subarray(field.offset, field.offset + field.length));
      const bits = field.width > 16 ? `all ${field.width}` : formatFieldBits(field);
      yield formatRow(String(field.offset), hex, bits, field.label, String(field.raw), field.meaning);
    }
  }
  const warnings = listNotices(outline);
  yield `\n${pluralize(bytes.length, 'byte')}, ${pluralize(warnings.length, 'notice')}`;
  for (const { offset, message, code } of warnings)
    yield `${String(offset).padStart(6)}  ${message} (${code})`;
}
