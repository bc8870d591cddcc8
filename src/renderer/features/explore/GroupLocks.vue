<script setup lang="ts">
import { Lock, LockOpen } from '@lucide/vue';
import { type MutationGroup, MUTATION_GROUPS } from '#core/search/changes';
import { getGroupColourClass } from './group-colour';

const locked = defineModel<MutationGroup[]>({ required: true });

function toggleLock(group: MutationGroup): void {
  locked.value = MUTATION_GROUPS.filter((other) => locked.value.includes(other) !== (other === group));
}
</script>

<template>
  <div class="locks" role="group" aria-label="Locks">
    <button
      v-for="group in MUTATION_GROUPS"
      :key="group"
      type="button"
      :aria-label="`Lock ${group}`"
      :aria-pressed="locked.includes(group)"
      :title="locked.includes(group) ? `Variations keep the ${group}` : `Variations may change the ${group}`"
      @click="toggleLock(group)"
    >
      <component
        :is="locked.includes(group) ? Lock : LockOpen"
        :size="12"
        :class="getGroupColourClass(group)"
      />{{ group }}
    </button>
  </div>
</template>

<style scoped>
.locks {
  display: flex;
  gap: 2px;
}
button {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  height: 22px;
  padding: 0 8px 0 6px;
  border-radius: 5px;
  color: var(--muted);
}
button:hover {
  background: var(--hover);
}
button[aria-pressed='true'] {
  background: var(--selected);
  color: var(--text);
}
</style>
