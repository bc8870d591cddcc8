// Whole batches on the command line: CPU utilization, the estimate's accuracy and peak memory.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUDGET_OFFSET, getFirstStageBytes } from './inputs';
import { runNinety } from './processes';

const SOLID_FORMATS = 'png,raw,npy,tmj,vox,glb,schem,height,r16,slices,top';
const listSmallestSizes = (count: number): string =>
  Array.from({ length: count }, (_, i) => 8 + 2 * i).join();

const BATCHES: Record<string, string> = {
  'small maps': 'valley hills crags --flat 128,256 --solid 32,64 --seeds 10 --formats png,vox',
  'mixed sizes': 'valley strata --flat 256,512,1024 --solid 64,128 --formats png,tmj,glb',
  'noisy, every format': `haze --flat 1024 --solid 128 --seeds 3 --formats ${SOLID_FORMATS}`,
  'largest, every format': `- --flat 4096 --solid 256 --seeds 2 --formats ${SOLID_FORMATS}`,
  '200 at 256²': 'valley crags --flat 256 --seeds 100',
  '1,000 at 256²': `${'valley crags '.repeat(5)}--flat 256 --seeds 100`,
  '1,000 tiny': `crags --flat ${listSmallestSizes(10)} --seeds 100`,
  '10,000 tiny': `${'crags '.repeat(10)}--flat ${listSmallestSizes(10)} --seeds 100`,
};

interface Report {
  readonly jobs: { files: { bytes: number }[] }[];
}

export function benchBatch(): void {
  // As noisy as `haze`, with the minimum budget.
  const minBudgetHaze = getFirstStageBytes('haze').fill(0, BUDGET_OFFSET, BUDGET_OFFSET + 1);
  const rows: Record<string, object> = {};
  for (const [name, argumentText] of Object.entries(BATCHES)) {
    const outputDirectory = mkdtempSync(join(tmpdir(), 'ninety-'));
    const args = ['batch', ...argumentText.split(' '), '--out', outputDirectory];
    const estimate = runNinety<{ seconds: number; bytes: number }>(
      [...args, '--dry-run'],
      minBudgetHaze,
    ).json;
    const { json, seconds, cpuSeconds, peakBytes } = runNinety<Report>(args, minBudgetHaze);
    const rerun = runNinety(args, minBudgetHaze);
    rmSync(outputDirectory, { recursive: true });
    const bytes = json.jobs.flatMap(({ files }) => files).reduce((sum, file) => sum + file.bytes, 0);
    rows[name] = {
      jobs: json.jobs.length,
      seconds: Number(seconds.toFixed(1)),
      'cores busy': Number((cpuSeconds / seconds / availableParallelism()).toFixed(2)),
      'estimate ÷ time': Number((estimate.seconds / seconds).toFixed(2)),
      'estimate ÷ disk': Number((estimate.bytes / bytes).toFixed(2)),
      'repeat ÷ time': Number((rerun.seconds / seconds).toFixed(2)),
      'peak MB': Math.round(peakBytes / 1e6),
    };
  }
  console.table(rows);
}
