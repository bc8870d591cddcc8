// The options of commands that build worlds.
import { type Command, Option } from 'commander';
import { ENGINE_CHOICES, type EngineChoice } from '#core/receiver/engine';
import { MAX_GRID_SIZE, SHAPES, MIN_GRID_SIZE } from '#core/receiver/grid';
import {
  collectRepeatedOption,
  createDryRunOption,
  createIntegerParser,
  createLibraryOption,
  createVocabularyOption,
  joinRepeatedOption,
  MESSAGE_HELP,
  parseDecimalOption,
  parseNonNegativeInteger,
  type VocabularyOptions,
} from './common';

export const CHECKPOINT_HELP = 'seeding, 1.stamp, 1.restamp, stage.sweep.parity such as 1.17.0, or end';

export const FORMATS_HELP =
  'png, raw, npy, tmj; for solids also vox, glb, schem, height, r16, slices, top, unity';

const MAX_THREAD_COUNT = 64;

export function createThreadsOption(): Option {
  return new Option('--threads <n>', 'threads of the CPU engine (default: all cores)').argParser(
    createIntegerParser(1, MAX_THREAD_COUNT),
  );
}

export interface BuildCommandOptions extends VocabularyOptions {
  readonly engine: EngineChoice;
  readonly threads?: number;
  readonly maxUpdates?: number;
}

export function addBuildOptions(command: Command, defaultMaxUpdates = '1e12'): Command {
  return command
    .addOption(new Option('--engine <name>', 'what does the sweeps').choices(ENGINE_CHOICES).default('auto'))
    .addOption(createThreadsOption())
    .addOption(createVocabularyOption())
    .option(
      '--max-updates <n>',
      `refuse a build that takes more (default: ${defaultMaxUpdates})`,
      parseNonNegativeInteger,
    );
}

/** Adds one message, `--shape` and `--size`. */
export function addSingleWorldOptions(command: Command, { isResolutionRequired = true } = {}): Command {
  const shape = new Option('--shape <shape>', 'a side view or a block').choices(SHAPES);
  const sizeRanges = SHAPES.map((shape) => `${MIN_GRID_SIZE} to ${MAX_GRID_SIZE[shape]} ${shape}`);
  const size = new Option('--size <n>', `even: ${sizeRanges.join(', ')}`);
  return command
    .argument('<message>', MESSAGE_HELP)
    .addOption(shape.makeOptionMandatory(isResolutionRequired))
    .addOption(size.argParser(parseNonNegativeInteger).makeOptionMandatory(isResolutionRequired));
}

/** Adds the messages, tags and size lists of `batch` and `drift`. */
export function addMultiWorldOptions(command: Command): Command {
  return command
    .argument('[messages...]', MESSAGE_HELP)
    .option('--tag <tag>', 'also the library’s worlds with this tag', collectRepeatedOption)
    .addOption(createLibraryOption())
    .option('--flat <sizes>', 'of side views, such as 256,512', joinRepeatedOption)
    .option('--solid <sizes>', 'of blocks, such as 64,96', joinRepeatedOption)
    .option(
      '--reference <sizes>',
      'what drift is measured against (default: each shape’s largest)',
      joinRepeatedOption,
    )
    .addOption(createDryRunOption());
}

export function addScaleOptions(command: Command): Command {
  return command
    .option('--enlarge <n>', 'write each cell n times along every axis', parseNonNegativeInteger)
    .option(
      '--cell-size <metres>',
      'the width of a written cell, where a format has lengths',
      parseDecimalOption,
    );
}

export function addFilterOptions(command: Command): Command {
  return addScaleOptions(
    command.option('--tidy', 'remove stray single cells; without it the cells are exact'),
  );
}
