<script setup lang="ts">
import { Footprints } from '@lucide/vue';
import { useDocumentStore } from '../../stores/document/document';
import { usePlayStore } from '../../stores/play/play';
import IconButton from '../../ui/IconButton.vue';

const document = useDocumentStore();
const play = usePlayStore();
</script>

<template>
  <IconButton
    label="Walk in this world"
    :icon="Footprints"
    :disabled="!document.message"
    @click="play.enterPlay()"
  />
</template>
