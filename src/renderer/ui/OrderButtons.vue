<script setup lang="ts">
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, CopyPlus, Trash2 } from '@lucide/vue';
import { MAX_SECTION_COUNT } from '#core/message/model';
import IconButton from './IconButton.vue';

/** Reorders, duplicates or deletes the selected stage or mark. `index` is null when none is selected. */
defineProps<{ noun: string; index: number | null; count: number; minCount: number; horizontal?: boolean }>();
defineEmits<{ move: [from: number, to: number]; duplicate: [index: number]; remove: [index: number] }>();
</script>

<template>
  <IconButton
    :label="`Move the ${noun} earlier`"
    :icon="horizontal ? ArrowLeft : ArrowUp"
    :disabled="!index"
    data-repeatable
    @click="index && $emit('move', index, index - 1)"
  />
  <IconButton
    :label="`Move the ${noun} later`"
    :icon="horizontal ? ArrowRight : ArrowDown"
    :disabled="index === null || index === count - 1"
    data-repeatable
    @click="index !== null && $emit('move', index, index + 1)"
  />
  <IconButton
    :label="`Duplicate the ${noun}`"
    :icon="CopyPlus"
    :disabled="index === null || count === MAX_SECTION_COUNT"
    @click="index !== null && $emit('duplicate', index)"
  />
  <IconButton
    :label="`Delete the ${noun}`"
    :icon="Trash2"
    :disabled="index === null || count === minCount"
    @click="index !== null && $emit('remove', index)"
  />
</template>
