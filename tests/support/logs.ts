import { readFileSync } from 'node:fs';

export const LOG_FIXTURE = 'tests/fixtures/replay-v1.json';
export const readLogFixture = () => readFileSync(LOG_FIXTURE, 'utf8');
