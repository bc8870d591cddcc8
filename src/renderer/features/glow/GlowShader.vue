<script setup lang="ts">
import { refThrottled } from '@vueuse/core';
import { computed } from 'vue';
import { generateGlowWgsl } from '#views/glow/shader-source';
import LazyEditor from '../../editor/LazyEditor.vue';
import { useGlowStore } from '../../stores/glow/glow';

const UPDATE_INTERVAL_MS = 200;

const glow = useGlowStore();
const scene = refThrottled(
  computed(() => glow.scene),
  UPDATE_INTERVAL_MS,
);
const code = computed(() => (scene.value ? generateGlowWgsl(scene.value) : ''));

async function loadEditor(): Promise<(container: HTMLElement) => void> {
  const { mountShaderEditor } = await import('../../editor/shader-editor');
  return (container) => mountShaderEditor(container, code);
}
</script>

<template>
  <LazyEditor :load="loadEditor" data-test="glow-shader" />
</template>
