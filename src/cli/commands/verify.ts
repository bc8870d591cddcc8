import { type Command, Option } from 'commander';
import { createSuccess } from '#core/input/result';
import {
  BUILD_VECTORS,
  checkBuild,
  checkLanguage,
  describeFailure,
  type ConformanceResult,
} from '#core/receiver/conformance';
import { type Engine, ENGINE_CHOICES, type EngineChoice, ENGINE_NAMES } from '#core/receiver/engine';
import { splitProgress, type TaskOptions } from '#core/util/task';
import { setHandler } from '../command';
import { createThreadsOption } from '../options/build';
import { parseNonNegativeInteger } from '../options/common';
import { addReceiverOptions } from '../options/receiver';
import { toCheckResultJson } from '../output/json';
import type { CommandResult } from '../output/result';
import { withBuildService } from '../runtime/services';
import type { VerifyReceiverOptions } from './verify-receiver';

interface VerifyOptions extends Partial<VerifyReceiverOptions> {
  readonly engine?: EngineChoice;
}

interface SuiteResult {
  readonly name: string;
  readonly label: string;
  readonly passed: number;
  readonly failures: ConformanceResult[];
  /** The reason, if the suite was skipped. */
  readonly skipped: string | null;
}

function createSuiteResult(name: string, label: string, results: ConformanceResult[]): SuiteResult {
  const failures = results.filter(({ mismatches }) => mismatches.length > 0);
  return { name, label, passed: results.length - failures.length, failures, skipped: null };
}

export function defineVerifyCommand(command: Command): void {
  command
    .addOption(
      new Option('--engine <name>', 'only this engine (default: all three)')
        .choices(ENGINE_CHOICES)
        .conflicts(['receiver', 'timeout', 'all', 'maxUpdates']),
    )
    .addOption(createThreadsOption());
  addReceiverOptions(
    command,
    'run them on this program, which is given MESSAGE SHAPE SIZE and prints the raw field',
  )
    .option('--all', 'go on after the receiver’s first failure')
    .option('--max-updates <n>', 'spare the receiver the vectors that take more', parseNonNegativeInteger);
  setHandler(command, async (options: VerifyOptions) => {
    const { receiver, timeout, all, maxUpdates } = options;
    if (receiver !== undefined)
      return (await import('./verify-receiver')).verifyReceiver({ ...options, receiver });
    if ((timeout ?? all ?? maxUpdates) !== undefined)
      command.error('--timeout, --all and --max-updates require --receiver.');
    return verifyEngines(options);
  });
}

function verifyEngines(options: VerifyOptions): Promise<CommandResult> {
  return withBuildService(options.threads, async (service, startProgressBar) => {
    const taskOptions = startProgressBar();
    const suites = [createSuiteResult('language', 'Draws and refusals', checkLanguage())];
    const choices = options.engine ? [options.engine] : ENGINE_NAMES;
    for (const [index, choice] of choices.entries()) {
      const suite = await service.run(
        { engine: choice, cost: Infinity },
        checkBuildVectors,
        splitProgress(taskOptions, index, choices.length),
      );
      if (suite.ok) {
        suites.push(suite.value);
      } else if (suite.error.code === 'bad-gpu') {
        suites.push(
          createSuiteResult(choice, 'GPU', [
            {
              name: 'first check',
              mismatches: [{ what: 'trust', expected: true, found: suite.error.message }],
            },
          ]),
        );
      } else if (options.engine || suite.error.code !== 'no-gpu') {
        return suite;
      } else {
        suites.push({ ...createSuiteResult(choice, 'GPU', []), skipped: suite.error.message });
      }
    }
    const failed = suites.some(({ failures }) => failures.length > 0);
    return createSuccess({
      failed,
      json: () => ({
        ok: !failed,
        suites: suites.map((suite) => ({ ...suite, failures: suite.failures.map(toCheckResultJson) })),
      }),
      lines: () => suites.flatMap(formatSuiteResult),
    });
  });
}

async function checkBuildVectors(engine: Engine, options: TaskOptions): Promise<SuiteResult> {
  const results: ConformanceResult[] = [];
  for (const [index, vector] of BUILD_VECTORS.entries())
    results.push(await checkBuild(vector, engine, splitProgress(options, index, BUILD_VECTORS.length)));
  return createSuiteResult(engine.name, engine.label, results);
}

function formatSuiteResult({ label, passed, failures, skipped }: SuiteResult): string[] {
  if (skipped !== null) return [`${label}: skipped. ${skipped}`];
  return [
    `${label}: ${passed} passed, ${failures.length} failed`,
    ...failures.map((failure) => `  ${describeFailure(failure)}`),
  ];
}
