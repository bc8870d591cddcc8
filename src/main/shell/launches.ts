// Receives links and files from the system: as events on macOS, and as arguments on other platforms.
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app } from 'electron';
import * as z from 'zod';
import { LINK_SCHEME } from './system';

/** The Finder and Windows Explorer deliver a selection one file at a time. Files within this interval are one launch. */
const SELECTION_INTERVAL_MS = 300;

const launchSchema = z.object({ link: z.string().optional(), paths: z.array(z.string()).default([]) });
export type LaunchRequest = z.infer<typeof launchSchema>;

function isLink(text: string): boolean {
  return text.toLowerCase().startsWith(`${LINK_SCHEME}:`);
}

/** Linux desktops pass files as URLs. */
function parsePathArgument(argument: string): string[] {
  if (!argument.startsWith('file://')) return [resolve(argument)];
  try {
    return [fileURLToPath(argument)];
  } catch {
    return [];
  }
}

function parseLaunchArguments(): LaunchRequest {
  // Under `electron .`, the app directory is an argument too.
  const positionalArguments = process.argv
    .filter((argument) => !argument.startsWith('-'))
    .slice(process.defaultApp ? 2 : 1);
  // On Windows, a quote in a link can split it into further arguments, so paths are ignored when there is a link.
  const link = positionalArguments.find(isLink);
  return link === undefined ? { paths: positionalArguments.flatMap(parsePathArgument) } : { link, paths: [] };
}

/** Returns false if another instance holds the lock. That instance then receives this one's links and files. */
export function acquireSingleInstanceLock(): boolean {
  return app.requestSingleInstanceLock(parseLaunchArguments());
}

/** Must be called before the app is ready. Requests are queued until `ready` resolves to their handler. */
export function listenForLaunches(ready: Promise<(launch: LaunchRequest) => Promise<void>>): void {
  let queueTail: Promise<void> = Promise.resolve();
  const pendingPaths: string[] = [];
  let flushTimer: NodeJS.Timeout | undefined;

  function enqueueLaunch(launch: LaunchRequest): void {
    queueTail = queueTail.then(async () => (await ready)(launch)).catch(console.error);
  }
  function flushPaths(): void {
    if (pendingPaths.length > 0) enqueueLaunch({ paths: pendingPaths.splice(0) });
  }
  function receiveLaunch({ link, paths }: LaunchRequest): void {
    if (link !== undefined) flushPaths();
    // The window appears at once; only the files wait.
    enqueueLaunch({ link, paths: [] });
    if (paths.length === 0) return;
    pendingPaths.push(...paths);
    clearTimeout(flushTimer);
    flushTimer = setTimeout(flushPaths, SELECTION_INTERVAL_MS);
  }

  receiveLaunch(parseLaunchArguments());
  // Chromium reorders the second instance's arguments and adds its own, so that instance reads them itself.
  app.on('second-instance', (_event, _argv, _workingDirectory, launch) =>
    receiveLaunch(launchSchema.safeParse(launch).data ?? { paths: [] }),
  );
  app.on('open-url', (event, link) => {
    event.preventDefault();
    if (isLink(link)) receiveLaunch({ link, paths: [] });
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    receiveLaunch({ paths: [path] });
  });
  app.on('activate', () => receiveLaunch({ paths: [] }));
}
