// Text for the library's lists and dialogs: timestamps, and the labels of a world's versions.
import type { WorldDocument } from '#core/world/schema';
import { type RevisionContent, extractRevisionContent } from '#core/world/world';

const DATE_TIME_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY_MONTH_FORMAT = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

export interface WorldVersion extends RevisionContent {
  readonly label: string;
  readonly changed: string;
}

export const PART_NAMES: Record<keyof RevisionContent, string> = {
  message: 'message',
  source: 'source text',
  vocabulary: 'materials',
  glow: 'glow',
};

export function formatFullTime(timestamp: string | number): string {
  return DATE_TIME_FORMAT.format(new Date(timestamp));
}

/** The time if it is today, the day and month if it is this year, and otherwise the date. */
export function formatShortTime(timestamp: string | number): string {
  const date = new Date(timestamp);
  const now = new Date();
  if (date.toDateString() === now.toDateString()) return TIME_FORMAT.format(date);
  return (date.getFullYear() === now.getFullYear() ? DAY_MONTH_FORMAT : DATE_FORMAT).format(date);
}

/** The saved world and its revisions, latest first. */
export function listVersions(world: WorldDocument): WorldVersion[] {
  const revisions = world.revisions.map((revision, index) => ({
    ...revision,
    label: `Revision ${index + 1}`,
  }));
  return [
    { ...extractRevisionContent(world), changed: world.changed, label: 'As saved now' },
    ...revisions.reverse(),
  ];
}
