<script setup lang="ts">
import { SplitterGroup, SplitterPanel, SplitterResizeHandle } from 'reka-ui';
import { computed, useTemplateRef, watch } from 'vue';

/** `defaultSizes` maps each pane's slot name to its default size in percent. */
const { defaultSizes } = defineProps<{
  direction: 'horizontal' | 'vertical';
  defaultSizes: Record<string, number>;
}>();
/** The sizes in percent that the user has set, if any. */
const userSizes = defineModel<number[] | undefined>({ required: true });
const panels = useTemplateRef('panels');

const sizes = computed(() => {
  const defaults = Object.values(defaultSizes);
  const sumsTo100 =
    userSizes.value && Math.abs(userSizes.value.reduce((sum, size) => sum + size, 0) - 100) < 0.01;
  return sumsTo100 && userSizes.value?.length === defaults.length ? userSizes.value : defaults;
});
const initialSizes = sizes.value;

function onLayout(layout: number[]): void {
  if (layout.some((size, index) => Math.abs(size - sizes.value[index]) > 0.01)) userSizes.value = layout;
}

watch(userSizes, (newSizes) => {
  if (!newSizes) Object.values(defaultSizes).forEach((size, index) => panels.value?.[index]?.resize(size));
});
</script>

<template>
  <SplitterGroup :direction="direction" @layout="onLayout">
    <template v-for="(_, pane, index) in defaultSizes" :key="pane">
      <SplitterResizeHandle
        v-if="index > 0"
        class="handle"
        :hit-area-margins="{ fine: 3, coarse: 8 }"
        :aria-label="`Resize ${pane}`"
      />
      <SplitterPanel ref="panels" :default-size="initialSizes[index]" :min-size="10">
        <slot :name="pane" />
      </SplitterPanel>
    </template>
  </SplitterGroup>
</template>

<style scoped>
.handle {
  flex: 0 0 1px;
  background: var(--line);
}
.handle:is([data-state='hover'], [data-state='drag'], :focus-visible) {
  z-index: 1;
  outline: 1px solid var(--accent);
  outline-offset: 0;
  background: var(--accent);
}
</style>
