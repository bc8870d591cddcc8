// Serializes a built field in each requested format, discards the bytes and prints the cost. bench/formats.ts runs it.
import { readFileSync } from 'node:fs';
import type { ExportCost } from '../src/core/export/format';
import { type ExportFormat, FORMAT_NAMES, FORMATS } from '../src/core/export/formats';
import { DEFAULT_EXPORT_OPTIONS } from '../src/core/export/options';
import { decodeMessage } from '../src/core/message/decode';
import { decodeBase64url } from '../src/core/message/text';
import { type Shape, toGrid } from '../src/core/receiver/grid';
import { DEFAULT_VOCABULARY as vocabulary } from '../src/core/vocabulary/vocabulary';

export interface FormatMeasurement {
  readonly format: ExportFormat;
  /** CPU time. */
  readonly seconds: number;
  readonly bytes: number;
  readonly peakBytes: number;
  readonly estimate: ExportCost;
}

const [messageFile, cellsFile, shape, size, enlarge, ...requestedFormats] = process.argv.slice(2);
const bytes = decodeBase64url(readFileSync(messageFile, 'utf8').trim());
const message = decodeMessage(bytes);
if (!message.ok) throw new Error(message.error.message);
const cells = new Uint8Array(readFileSync(cellsFile));
const field = {
  ...toGrid({ shape: shape as Shape, size: Number(size) }),
  cells,
  clamps: new Uint16Array(cells.length),
};
const options = { ...DEFAULT_EXPORT_OPTIONS, enlarge: Number(enlarge) };
const exportInput = {
  name: 'world',
  message: message.value,
  bytes,
  vocabulary,
  fingerprint: '0'.repeat(64),
  field,
  options,
};

function measureFormat(format: ExportFormat): FormatMeasurement {
  const startUsage = process.cpuUsage();
  let byteCount = 0;
  for (const { chunks } of FORMATS[format].files(exportInput, 'world')) {
    for (const chunk of chunks) byteCount += chunk.length;
  }
  const { user, system } = process.cpuUsage(startUsage);
  return {
    format,
    seconds: (user + system) / 1e6,
    bytes: byteCount,
    peakBytes: 1024 * process.resourceUsage().maxRSS,
    estimate: FORMATS[format].estimate(exportInput.message, field, options),
  };
}

const formats = FORMAT_NAMES.filter(
  (name) =>
    FORMATS[name].shapes.includes(field.shape) &&
    (requestedFormats.length === 0 || requestedFormats.includes(name)),
);
console.log(JSON.stringify(formats.map(measureFormat)));
