<script setup lang="ts">
import { Pause, Play } from '@lucide/vue';
import { getSwingPeriod } from '#core/glow/camera';
import { useGlowStore } from '../../stores/glow/glow';
import { useGpuStore } from '../../stores/previews/gpu';
import IconButton from '../../ui/IconButton.vue';

const glow = useGlowStore();
const graphics = useGpuStore();
</script>

<template>
  <IconButton
    :label="glow.isPlaying ? 'Pause the glow' : 'Animate the glow'"
    :icon="glow.isPlaying ? Pause : Play"
    :disabled="!graphics.context || !glow.knobs || getSwingPeriod(glow.knobs) === null"
    @click="glow.togglePlayback()"
  />
</template>
