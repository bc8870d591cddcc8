import { hc } from 'hono/client';
import { createFailure, type Failure } from '#core/input/result';
import type { Api } from '#main/api/types';

/** `pageUrl` is the studio's URL, whose path holds the launch's secret in a browser. */
export function createApiClient(pageUrl: string): ReturnType<typeof hc<Api>> {
  return hc<Api>(new URL('api', pageUrl).href);
}

/** Resolves to the Result in the response, or to a `no-backend` error if the request fails. */
export async function callApi<T>(request: Promise<{ json(): Promise<T> }>): Promise<T | Failure> {
  try {
    return await (await request).json();
  } catch {
    return createFailure(
      'no-backend',
      'The studio’s back end is not responding. Copy the link to keep your work, then restart Ninety.',
    );
  }
}
