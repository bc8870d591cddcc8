import type { MutationGroup } from '#core/search/changes';

/** The CSS class with the colour of the group's bytes in the hex editor. Shared by three components. */
export function getGroupColourClass(group: MutationGroup): string {
  return `field-${group === 'marks' ? 'position' : group}`;
}
