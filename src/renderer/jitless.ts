// Import this before creating any schema. Otherwise zod probes `eval`, which the CSP blocks and reports.
import { config } from 'zod';

config({ jitless: true });
