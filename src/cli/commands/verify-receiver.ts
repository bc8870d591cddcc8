// `verify --receiver`. Vectors run in order of cost, so that the first failure is the easiest to debug.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import { pluralize } from '#core/util/strings';
import { BUILD_VECTORS, REFUSAL_VECTORS } from '#core/receiver/conformance';
import { reportProgress, scaleProgress } from '#core/util/task';
import { formatNextCommand, formatNextStep } from '../diagnostics/next-command';
import { formatReceiverCommand, type ReceiverRequest } from '../diagnostics/protocol';
import {
  createBuildVectorRequest,
  createRefusalVectorRequest,
  verifyBuildVector,
  verifyRefusalVector,
} from '../diagnostics/vector-checks';
import type { ReceiverOptions } from '../options/receiver';
import type { CommandResult } from '../output/result';
import { withEngine } from '../runtime/services';

export interface VerifyReceiverOptions extends ReceiverOptions {
  readonly threads?: number;
  readonly all?: boolean;
  readonly maxUpdates?: number;
}

interface TestCase {
  readonly name: string;
  readonly request: ReceiverRequest;
  run(): Promise<Result<void>>;
}

type VectorFailure = Record<'name' | 'code' | 'message' | 'next', string>;

/** An element of `suites` in `--json` output. */
interface SuiteResult {
  readonly name: string;
  readonly label: string;
  passed: number;
  readonly failures: VectorFailure[];
  notRun: number;
}

/** These would recur slowly for every vector, so they end the run even with `--all`. */
const FATAL_ERROR_CODES = ['timeout', 'flood'];

export function verifyReceiver(options: VerifyReceiverOptions): Promise<CommandResult> {
  return withEngine({ engine: 'cpu', threads: options.threads }, 0, async (engine, taskOptions) => {
    let progress = 0;
    const builds = BUILD_VECTORS.map((vector) => ({
      name: vector.name,
      request: createBuildVectorRequest(vector),
      run: () =>
        verifyBuildVector(options, vector, { engine, ...scaleProgress(taskOptions, progress, progress) }),
    })).sort((a, b) => a.request.updates - b.request.updates);
    const refusals = REFUSAL_VECTORS.map((vector) => ({
      name: `refusal ${vector.name}`,
      request: createRefusalVectorRequest(vector),
      run: () => verifyRefusalVector(options, vector),
    }));
    const { maxUpdates = Infinity } = options;
    const minUpdates = builds[0].request.updates;
    if (maxUpdates < minUpdates)
      return createFailure(
        'bad-usage',
        `--max-updates must be at least ${minUpdates}, the cost of the smallest vector; got ${maxUpdates}.`,
      );

    const suites: SuiteResult[] = [];
    let isStopped = false;
    for (const [label, cases] of Object.entries<TestCase[]>({ Builds: builds, Refusals: refusals })) {
      const suite: SuiteResult = {
        name: label.toLowerCase(),
        label,
        passed: 0,
        failures: [],
        notRun: cases.length,
      };
      suites.push(suite);
      for (const testCase of cases.filter(({ request }) => request.updates <= maxUpdates)) {
        if (isStopped) break;
        const result = await testCase.run();
        progress += 1 / (builds.length + refusals.length);
        await reportProgress(taskOptions, progress);
        suite.notRun--;
        if (result.ok) suite.passed++;
        else {
          const { code, message } = result.error;
          if (code === 'no-receiver' || code === 'cancelled') return result;
          suite.failures.push({
            name: testCase.name,
            code,
            message,
            next: suggestNextCommand(code, testCase, options),
          });
          isStopped = !options.all || FATAL_ERROR_CODES.includes(code);
        }
      }
    }
    const smallest = suites.flatMap(({ failures }) => failures).at(0) ?? null;
    const complete = suites.every(({ notRun }) => notRun === 0);
    return createSuccess({
      failed: smallest !== null,
      json: () => ({ ok: smallest === null, complete, suites, smallest }),
      lines: () => [...suites.flatMap(formatSuiteResult), ...(smallest ? formatVectorFailure(smallest) : [])],
    });
  });
}

function suggestNextCommand(
  code: string,
  { request }: TestCase,
  { receiver, timeout }: ReceiverOptions,
): string {
  const { base64url, grid } = request;
  if (code === 'wrong-field' || code === 'wrong-report')
    return formatNextCommand(['trace', base64url], grid, {
      receiver,
      ...(timeout && { timeout: String(timeout) }),
    });
  if (code === 'wrongly-refused') return `ninety inspect ${base64url}`;
  return formatReceiverCommand(receiver, request);
}

function formatSuiteResult({ label, passed, failures, notRun }: SuiteResult): string[] {
  if (passed + failures.length === 0) return [`${label}: not run`];
  return [
    `${label}: ${passed} passed, ${failures.length} failed${notRun > 0 ? `, ${pluralize(notRun, 'vector')} not run` : ''}`,
    ...(failures.length > 1 ? failures.map(({ name, code }) => `  ${name}: ${code}`) : []),
  ];
}

function formatVectorFailure({ name, code, message, next }: VectorFailure): string[] {
  const purposes: Record<string, string | undefined> = {
    'wrong-field': 'find the point at which the builds part',
    'wrong-report': 'see whether the builds part on the way',
    'wrongly-refused': 'see how the message is read',
  };
  return [
    '',
    `The smallest that fails is ${name}.`,
    ...message.split('\n'),
    ...formatNextStep(next, purposes[code] ?? 'run it yourself'),
  ];
}
