// Fixtures and launch options that the library specs share.
import { existsSync, readdirSync } from 'node:fs';
import { findChromium } from '../../scripts/chromium.ts';

export const WORLD_FIXTURE = 'tests/fixtures/world-v1.json';

/** The software adapter dominates a test's duration, and these specs need no GPU rendering. */
export const WITHOUT_GPU = { launchOptions: { executablePath: findChromium(), args: ['--disable-gpu'] } };

export const listWorldFiles = (libraryDirectory) =>
  existsSync(libraryDirectory) ? readdirSync(libraryDirectory).filter((file) => file.endsWith('.json')) : [];
