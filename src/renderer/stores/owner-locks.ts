// Web Locks that tell other tabs which autosaves and replay logs still have an owner.
// The browser releases a lock when its page closes or crashes.

export interface OwnerLock {
  readonly id: string;
  readonly release: () => Promise<unknown>;
}

/** The path holds a browser launch's secret, so a page of an earlier launch does not count as open. */
function getLockName(ownerId: string): string {
  return `${location.pathname} ${ownerId}`;
}

export function acquireOwnerLock(): OwnerLock {
  const id = crypto.randomUUID();
  const released = Promise.withResolvers<void>();
  const request = navigator.locks.request(getLockName(id), () => released.promise);
  return {
    id,
    release(): Promise<unknown> {
      released.resolve();
      return request;
    },
  };
}

/** Returns a predicate for whether an owner held its lock at the time of the query. */
export async function queryOwnerLocks(): Promise<(ownerId: string) => boolean> {
  const lockNames = new Set((await navigator.locks.query()).held?.map(({ name }) => name));
  return (ownerId) => lockNames.has(getLockName(ownerId));
}
