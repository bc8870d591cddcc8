// Runs every vector on every engine through `ninety verify`. The engines run concurrently, because two are slow.
import { it } from 'vitest';
import { runNinety } from '../support/command';
import { graphics, NO_ADAPTER } from '../support/gpu';
import { vectors } from '../support/messages';

const buildCount = [...vectors.worlds, ...vectors.edges].flatMap((world) => world.builds).length;

it.concurrent.for(['cpu', 'gpu', 'reference'])(
  'passes on the %s engine',
  { timeout: 600_000 },
  async (engine, { expect, skip }) => {
    skip(engine === 'gpu' && !graphics, NO_ADAPTER);
    const { status, json } = await runNinety(['verify', '--engine', engine, '--json']);
    expect(json.suites).toMatchObject([
      { name: 'language', passed: vectors.draws.length + vectors.refusals.length, failures: [] },
      { name: engine, passed: buildCount, failures: [] },
    ]);
    expect(status).toBe(0);
  },
);
