// Carries `{ signal, onProgress }` to a function that Comlink exposes on another thread. Both threads import this.
import { expose, type TransferHandler, transferHandlers, wrap } from 'comlink';
import type { TaskOptions } from '#core/util/task';

const ABORT_MESSAGE = 'abort';

/** Stands in for the options until Comlink serializes it. */
class RemoteOptions {
  readonly port: MessagePort;
  declare readonly signal: undefined;

  constructor(port: MessagePort) {
    this.port = port;
  }
}

transferHandlers.set('task options', {
  canHandle: (value): value is TaskOptions => value instanceof RemoteOptions,
  serialize(options) {
    const { port } = options as RemoteOptions;
    return [port, [port]];
  },
  deserialize(port) {
    const controller = new AbortController();
    const forwardProgress = wrap<(fraction: number) => unknown>(port);
    port.addEventListener('message', ({ data }) => data === ABORT_MESSAGE && controller.abort());
    port.start();
    return { signal: controller.signal, onProgress: (fraction) => forwardProgress(fraction) };
  },
} satisfies TransferHandler<TaskOptions, MessagePort>);

/** `call` passes the options that it receives to the remote function, as an argument of their own. */
export async function callRemote<T>(
  call: (options: TaskOptions) => Promise<T>,
  { signal, onProgress }: TaskOptions = {},
): Promise<T> {
  const { port1, port2 } = new MessageChannel();
  const sendAbort = (): void => port1.postMessage(ABORT_MESSAGE);
  expose(async (fraction: number) => void (await onProgress?.(fraction)), port1);
  if (signal?.aborted) sendAbort();
  signal?.addEventListener('abort', sendAbort);
  try {
    return await call(new RemoteOptions(port2));
  } finally {
    signal?.removeEventListener('abort', sendAbort);
    port1.close();
  }
}
