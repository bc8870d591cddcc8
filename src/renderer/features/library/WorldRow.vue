<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { useLibraryFilterStore } from '../../stores/library/filter';
import { useLibraryActionsStore } from '../../stores/library/actions';
import IconButton from '../../ui/IconButton.vue';
import { getRowDisplay, type LibraryWorldRow } from './rows';
import WorldCard from './WorldCard.vue';

const { row } = defineProps<{ row: LibraryWorldRow }>();
defineEmits<{ choose: [MouseEvent] }>();
const filter = useLibraryFilterStore();
const actions = useLibraryActionsStore();
const display = computed(() => getRowDisplay(row));
const isSelected = computed(() =>
  row.kind === 'saved' ? filter.selectedFiles.has(row.world.file) : undefined,
);
</script>

<template>
  <div
    class="row"
    role="row"
    :class="{ current: display.isCurrent }"
    :aria-selected="isSelected"
    :data-test="row.kind"
  >
    <div role="gridcell">
      <WorldCard
        aria-hidden="true"
        :world="display.world"
        :name="row.world.name"
        :detail="display.detail"
        :flag="display.flag"
      />
      <!-- It covers the row instead of containing it, so that its accessible name can be the world's name alone. -->
      <button
        class="world"
        tabindex="-1"
        :title="display.title"
        :aria-label="display.label"
        :aria-description="`${display.flag ?? ''} ${display.detail}`"
        :aria-current="display.isCurrent"
        @click="$emit('choose', $event)"
      />
      <span v-if="row.kind === 'saved'" class="actions">
        <IconButton
          label="Move to the trash"
          tabindex="-1"
          :icon="Trash2"
          @click="actions.moveToTrash([row.world])"
        />
      </span>
    </div>
  </div>
</template>

<style scoped>
.row {
  position: relative;
  height: 42px;
  margin: 0 4px;
  border-radius: 6px;
}
.row:hover,
.row.current {
  background: var(--hover);
}
.row[aria-selected='true'] {
  background: var(--selected);
}
.current::before {
  position: absolute;
  inset: 11px auto 11px -2px;
  width: 3px;
  border-radius: 2px;
  background: var(--accent);
  content: '';
}
.world {
  position: absolute;
  inset: 0;
}
.actions {
  position: absolute;
  top: 9px;
  right: 4px;
  display: flex;
  border-radius: 5px;
  background: var(--raised);
  opacity: 0;
}
.row:hover .actions {
  opacity: 1;
}
</style>
