// Runs an external program with a timeout and an output limit.
import { type ChildProcess, spawn } from 'node:child_process';
import { createSuccess, createFailure, type Result } from '#core/input/result';

export interface SubprocessOutput {
  /** The exit status, or the name of the signal that terminated the process. */
  readonly status: number | string;
  readonly stdout: Buffer;
  /** The last MAX_STDERR_LENGTH characters. */
  readonly stderr: string;
}

const MAX_STDERR_LENGTH = 65536;
const TERMINATION_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const IS_WINDOWS = process.platform === 'win32';

/** Kills the shell and its descendants. */
function killProcessTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  if (IS_WINDOWS) return void spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The process group has already exited.
  }
}

export function runSubprocess(
  commandLine: string,
  timeoutSeconds: number,
  maxStdoutBytes: number,
): Promise<Result<SubprocessOutput>> {
  return new Promise((resolve) => {
    const child = spawn(commandLine, {
      shell: true,
      detached: !IS_WINDOWS,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const chunks: Buffer[] = [];
    let byteCount = 0;
    let stderr = '';

    function settle(result: Result<SubprocessOutput>): void {
      clearTimeout(timer);
      for (const signal of TERMINATION_SIGNALS) process.off(signal, cancel);
      child.removeAllListeners('close');
      if (!result.ok) killProcessTree(child);
      child.stdout.destroy();
      child.stderr.destroy();
      resolve(result);
    }
    const timeoutMessage = `The receiver exceeded the timeout of ${Number(timeoutSeconds.toFixed(1))} s and was killed. Its standard input is empty; if it is only slow, raise --timeout.`;
    const timer = setTimeout(() => settle(createFailure('timeout', timeoutMessage)), 1000 * timeoutSeconds);
    // The child has its own process group, so it does not receive the terminal's SIGINT.
    const cancel = (): void => settle(createFailure('cancelled', 'Cancelled.'));
    for (const signal of TERMINATION_SIGNALS) process.on(signal, cancel);

    child.stdout.on('data', (chunk: Buffer) => {
      if ((byteCount += chunk.length) <= maxStdoutBytes) return void chunks.push(chunk);
      const limit = maxStdoutBytes.toLocaleString('en');
      settle(
        createFailure(
          'flood',
          `The receiver printed over ${limit} bytes and was killed. Log to standard error.`,
        ),
      );
    });
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (stderr = (stderr + text).slice(-MAX_STDERR_LENGTH)));
    child.on('error', ({ message }) =>
      settle(createFailure('no-receiver', `The receiver could not be started: ${message}.`)),
    );
    child.on('close', (status, signal) =>
      settle(createSuccess({ status: status ?? String(signal), stdout: Buffer.concat(chunks), stderr })),
    );
  });
}
