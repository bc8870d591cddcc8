<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import { unrefElement } from '@vueuse/core';
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';
import { computed, useTemplateRef } from 'vue';
import IconButton from '../../ui/IconButton.vue';

/** Opens below its pane, so that it does not cover the image. */
defineProps<{ label: string }>();
const trigger = useTemplateRef('trigger');
const pane = computed(() => unrefElement(trigger)?.closest('section') ?? undefined);

/** The popover stays open while the user interacts with its pane. */
function handleOutsideInteraction(event: Event): void {
  if (pane.value?.contains(event.target as Node)) event.preventDefault();
}
</script>

<template>
  <PopoverRoot>
    <PopoverTrigger as-child
      ><IconButton ref="trigger" :label="label" :icon="SlidersHorizontal"
    /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent
        class="menu"
        :reference="pane"
        :side-offset="2"
        :collision-padding="8"
        prioritize-position
        :aria-label="label"
        @interact-outside="handleOutsideInteraction"
      >
        <slot />
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>
