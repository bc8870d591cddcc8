// Builds a preview, and prepares in the build worker what the views need of it.
import { transfer } from 'comlink';
import { createSuccess, type Result } from '#core/input/result';
import { decodeMessage } from '#core/message/decode';
import type { TimedBuild } from '#core/receiver/build';
import type { Field } from '#core/receiver/field';
import type { Grid } from '#core/receiver/grid';
import { removeIsolatedCells } from '#core/receiver/isolated-cells';
import type { TaskOptions } from '#core/util/task';
import type { BuildService, Scheduling } from '#engines/build-service';
import { getOccupiedHeightFraction } from '#views/solid/camera';

/** A message crosses threads as bytes: decoded, the largest has two million objects to clone. */
export interface EncodedBuildRequest extends Scheduling {
  readonly bytes: Uint8Array;
  readonly grid: Grid;
}

export interface Preview extends TimedBuild {
  /** A solid without its isolated cells; a flat field unchanged. */
  readonly tidyField: Field;
  /** The fraction of a solid's height that the camera has to frame. */
  readonly heightFraction: number;
}

export interface PreviewTasks {
  buildPreview(request: EncodedBuildRequest, options: TaskOptions): Promise<Result<Preview>>;
}

export function createPreviewTasks(service: BuildService): PreviewTasks {
  return {
    async buildPreview({ bytes, ...request }, options) {
      const message = decodeMessage(bytes);
      if (!message.ok) return message;
      const built = await service.build({ ...request, message: message.value }, options);
      if (!built.ok) return built;
      const { field } = built.value;
      const isSolid = field.shape === 'solid';
      const tidyField = { ...field, cells: isSolid ? removeIsolatedCells(field) : field.cells };
      const preview = {
        ...built.value,
        tidyField,
        heightFraction: isSolid ? getOccupiedHeightFraction(tidyField) : 1,
      };
      const buffers = new Set([field.cells.buffer, field.clamps.buffer, tidyField.cells.buffer]);
      return transfer(createSuccess(preview), [...buffers]);
    },
  };
}
