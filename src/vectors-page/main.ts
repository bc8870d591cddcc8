// A standalone page that runs the conformance vectors. `vectors.html#hills` runs those whose name contains "hills".
import './page.css';
import { BUILD_VECTORS, type ConformanceResult } from '#core/receiver/conformance';
import { listFailures, ConformanceRun, type ConformanceSuite } from './suites';
import { getHeadline, formatSuiteTime, formatRunSummary, type StatusClass } from './summary';

type TableCell = [text: string, className?: StatusClass | 'muted'];

const queryElement = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const filterInput = queryElement<HTMLInputElement>('input');
const summaryArea = queryElement<HTMLTextAreaElement>('#summary');
let run: ConformanceRun;

function createRow(heading: string, ...cells: TableCell[]): HTMLElement {
  const row = document.createElement('tr');
  row.appendChild(document.createElement('th')).textContent = heading;
  for (const [textContent, className = ''] of cells)
    Object.assign(row.insertCell(), { textContent, className });
  return row;
}

function createSuiteRow(suite: ConformanceSuite): HTMLElement {
  const { label, skipReason, error, results, total, elapsedMs } = suite;
  const failedCount = listFailures(suite).length;
  const passedCount = results.length - failedCount;
  return createRow(
    [label, skipReason ?? error].filter(Boolean).join(': '),
    [`${passedCount} of ${total}`, passedCount === total ? 'good' : ''],
    [`${failedCount}`, failedCount > 0 ? 'danger' : ''],
    [formatSuiteTime(elapsedMs)],
  );
}

function createResultCell(result: ConformanceResult | undefined): TableCell {
  if (!result) return ['–', 'muted'];
  return result.mismatches.length > 0 ? ['failed', 'danger'] : ['passed', 'good'];
}

function renderPage(): void {
  const { cpu, gpu, vectors, isRunning } = run;
  const [textContent, className] = getHeadline(run);
  Object.assign(queryElement('[role="status"]'), { textContent, className, ariaBusy: `${isRunning}` });
  queryElement('#run').textContent = isRunning ? 'Stop' : 'Run again';
  queryElement('#copy').textContent = 'Copy summary';
  Object.assign(queryElement('progress'), {
    max: gpu.skipReason ? cpu.total : cpu.total + gpu.total,
    value: cpu.results.length + gpu.results.length,
  });
  queryElement('#suites').replaceChildren(...run.suites.map(createSuiteRow));
  queryElement('#vectors').replaceChildren(
    ...vectors.map(({ name }, i) =>
      createRow(name, createResultCell(cpu.results[i]), createResultCell(gpu.results[i])),
    ),
  );
  summaryArea.value = formatRunSummary(run);
}

function startRun(): void {
  const filter = filterInput.value.trim().toLowerCase();
  run = new ConformanceRun(
    BUILD_VECTORS.filter(({ name }) => name.includes(filter)),
    renderPage,
  );
  void run.start();
}

queryElement('form').addEventListener('submit', (event) => {
  event.preventDefault();
  if (run.isRunning) run.stop();
  else startRun();
});

queryElement('#copy').addEventListener('click', () => {
  summaryArea.select();
  // `navigator.clipboard` needs a secure context, and `execCommand` does not.
  queryElement('#copy').textContent = document.execCommand('copy') ? 'Copied' : 'Selected: press Ctrl+C';
});

const darkModeQuery = matchMedia('(prefers-color-scheme: dark)');
const syncTheme = (): void => void document.documentElement.classList.toggle('dark', darkModeQuery.matches);
darkModeQuery.addEventListener('change', syncTheme);
syncTheme();
// Unlike `decodeURIComponent`, this accepts an unescaped %.
filterInput.value = new URLSearchParams(`only=${location.hash.slice(1)}`).get('only') ?? '';
startRun();
