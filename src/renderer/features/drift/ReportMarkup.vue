<script setup lang="ts">
// Displays the same HTML as the exported page, so that the two cannot differ. A shadow root isolates its styles.
import { useTemplateRef, watchEffect } from 'vue';
import { DRIFT_STYLE, type Html } from '#batch/pages/page';
import { syncZoom } from '#batch/pages/linked-zoom';

const { sections } = defineProps<{ sections: readonly Html[] }>();
const shadowHost = useTemplateRef('shadowHost');

watchEffect(() => {
  if (!shadowHost.value) return;
  const shadowRoot = shadowHost.value.shadowRoot ?? shadowHost.value.attachShadow({ mode: 'open' });
  shadowRoot.innerHTML = `<style>${DRIFT_STYLE}</style>${sections.join('')}`;
  syncZoom(shadowRoot);
});
</script>

<template>
  <div ref="shadowHost" />
</template>
