// Detects super-linear time by comparing two CPU times of one run, so that neither the machine's speed nor its load matters.
const LENGTHS = [2 ** 16, 2 ** 18, 2 ** 20];
/** One long input is compared with this many short ones of the same total length: the ratio is 1 if linear, 32 if quadratic. */
const PART_COUNT = 32;
const MAX_RATIO = 8;
/** Covers the clock's resolution and a garbage collection, which dominate when both times are tiny. */
const MARGIN_MS = 100;
const ATTEMPT_COUNT = 3;

async function measureCpuMs(parse, input, repeatCount) {
  const start = process.threadCpuUsage();
  for (let i = 0; i < repeatCount; i++) await parse(input);
  const { user, system } = process.threadCpuUsage(start);
  return (user + system) / 1000;
}

/** Lengths increase step by step, so a quadratic parser fails in seconds, before it is given the longest input. */
export async function assertLinearGrowth(parse, createInput) {
  for (const length of LENGTHS) {
    for (let attempt = 1; ; attempt++) {
      const partsMs = await measureCpuMs(parse, createInput(length / PART_COUNT), PART_COUNT);
      const wholeMs = await measureCpuMs(parse, createInput(length), 1);
      if (wholeMs <= MAX_RATIO * partsMs + MARGIN_MS) break;
      if (attempt === ATTEMPT_COUNT)
        throw new Error(
          `CPU time is super-linear: ${wholeMs} ms for length ${length}, but ${partsMs} ms for ${PART_COUNT} inputs of the same total length.`,
        );
    }
  }
}
