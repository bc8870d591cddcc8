import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startNinety } from '../support/command';
import { createTemporaryDirectory } from '../support/files';

const ONE_LINE_ERROR = /^ninety: Cannot write to standard output: .+ \(output-failed\)\n$/;

async function runWithFullOutput(command) {
  await using device = await open('/dev/full', 'w');
  const cwd = createTemporaryDirectory(onTestFinished);
  const child = startNinety(command.split(' '), { cwd, stdio: ['ignore', device.fd, 'pipe'] });
  onTestFinished(() => void child.kill());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  return { status, stderr };
}

describe.skipIf(!existsSync('/dev/full'))('a full standard output (needs /dev/full)', () => {
  it.each([
    'decode valley',
    'inspect valley --json',
    'realize hills --shape flat --size 8',
    'studio --no-open --library library',
    '--help',
    '--version',
  ])('ends `%s` with one line and status 1', async (command) => {
    expect(await runWithFullOutput(command)).toEqual({
      status: 1,
      stderr: expect.stringMatching(ONE_LINE_ERROR),
    });
  });

  it('does not hide a refusal that prints nothing there', async () => {
    expect(await runWithFullOutput('decode no-such-world')).toMatchObject({ status: 2 });
  });

  it('is reported when the file fills up partway through the last write', () => {
    const args = [
      '-c',
      'ulimit -f 1; "$@" > out.txt',
      'sh',
      process.execPath,
      resolve('out/cli/ninety.js'),
      'inspect',
      'valley',
    ];
    const result = spawnSync('sh', args, { cwd: createTemporaryDirectory(onTestFinished), encoding: 'utf8' });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(ONE_LINE_ERROR) });
  });
});
