// Splits a batch between machines. Each computes the same plan, so they need no coordination.
import { createSuccess, createFailure, type Result } from '#core/input/result';
import type { BuildJob, BatchPlan } from './plan';
import type { GlowImageJob } from './glow-jobs';

export interface Shard {
  /** One-based. */
  readonly index: number;
  readonly count: number;
}

const MAX_SHARD_COUNT = 1000;

export function parseShard(text: string): Result<Shard> {
  const [index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  return index >= 1 && index <= count && count <= MAX_SHARD_COUNT
    ? createSuccess({ index, count })
    : createFailure(
        'bad-shard',
        `Invalid shard “${text}”: expected INDEX/COUNT with 1 ≤ INDEX ≤ COUNT ≤ ${MAX_SHARD_COUNT}, such as 1/4.`,
      );
}

/** Greedy partition: each job, in descending order of cost, goes to the shard with the lowest total cost. */
export function selectShardJobs({ jobs }: BatchPlan, { index, count }: Shard): BuildJob[] {
  const shardCosts = new Array<number>(count).fill(0);
  const selectedJobs = new Set<BuildJob>();
  for (const job of jobs.toSorted((a, b) => b.cost - a.cost)) {
    const cheapestIndex = shardCosts.indexOf(Math.min(...shardCosts));
    shardCosts[cheapestIndex] += job.cost;
    if (cheapestIndex === index - 1) selectedJobs.add(job);
  }
  return jobs.filter((job) => selectedJobs.has(job));
}

export function selectShardGlows({ glows }: BatchPlan, { index, count }: Shard): GlowImageJob[] {
  const largestFirst = glows.toSorted((a, b) => b.width * b.height - a.width * a.height);
  return largestFirst.filter((_, rank) => rank % count === count - index);
}

export function getReportFileName(shard: Shard | null): string {
  return shard ? `report-${shard.index}-of-${shard.count}.json` : 'report.json';
}

export function isShardReportName(name: string): boolean {
  return /^report-\d+-of-\d+\.json$/.test(name);
}
