// Formats the results of a conformance run as text.
import { BUILD_VECTORS, describeFailure } from '#core/receiver/conformance';
import { version } from '../../package.json';
import { listFailures, type ConformanceRun, type ConformanceSuite } from './suites';

export type StatusClass = '' | 'good' | 'warning' | 'danger';

export const formatSuiteTime = (elapsedMs: number): string => `${(elapsedMs / 1000).toFixed(1)} s`;

export function getHeadline({
  isRunning,
  suites,
  cpu,
  gpu,
  vectors,
}: ConformanceRun): [text: string, className: StatusClass] {
  if (isRunning) {
    const [name, { results }] = cpu.error || cpu.results.length === cpu.total ? ['GPU', gpu] : ['CPU', cpu];
    return [`Building ${vectors[results.length]?.name ?? 'the last'} on the ${name}…`, ''];
  }
  if (suites.some((suite) => listFailures(suite).length > 0))
    return ['Failed: some answers are wrong.', 'danger'];
  if (suites.some(({ error }) => error)) return ['Failed: an engine broke down.', 'danger'];
  if (vectors.length === 0) return ['No vector has such a name.', 'warning'];
  if (suites.some(({ skipReason, results, total }) => !skipReason && results.length < total))
    return ['Stopped before the end.', 'warning'];
  const subset = `the chosen worlds (${vectors.length} of ${BUILD_VECTORS.length})`;
  const scope = vectors.length < BUILD_VECTORS.length ? subset : `all ${vectors.length} worlds`;
  return gpu.skipReason
    ? [`Passed ${scope} on the CPU. The GPU was not checked.`, 'warning']
    : [`Passed ${scope} on the CPU and the GPU.`, 'good'];
}

function formatSuiteLines(suite: ConformanceSuite): string[] {
  const { label, skipReason, error, results, total, elapsedMs } = suite;
  if (skipReason) return [`${label}: skipped. ${skipReason}`];
  const failures = listFailures(suite);
  const notRun = results.length < total ? `, ${total - results.length} not run` : '';
  return [
    `${label}: ${results.length - failures.length} passed, ${failures.length} failed${notRun}, ${formatSuiteTime(elapsedMs)}`,
    ...failures.map((failure) => `  ${describeFailure(failure)}`),
    ...(error ? [`  It broke down: ${error}`] : []),
  ];
}

export function formatRunSummary(run: ConformanceRun): string {
  return [
    `Ninety ${version} vectors. ${getHeadline(run)[0]}`,
    ...run.suites.flatMap(formatSuiteLines),
    `Browser: ${navigator.userAgent}`,
  ].join('\n');
}
