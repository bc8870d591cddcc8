<script setup lang="ts">
import { computedAsync } from '@vueuse/core';
import { onScopeDispose } from 'vue';
import { getGlowThumbnail } from '../../stores/previews/thumbnails';
import GlowPixels from './GlowPixels.vue';

const { link, side } = defineProps<{ link: string; side: number }>();
const abortController = new AbortController();
onScopeDispose(() => abortController.abort());
const pixels = computedAsync(() => getGlowThumbnail(link, side, abortController.signal), null);
</script>

<template>
  <GlowPixels :pixels="pixels" :side="side" />
</template>
