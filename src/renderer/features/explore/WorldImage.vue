<script setup lang="ts">
import type { CellGrid } from '#core/receiver/field';
import { useDocumentStore } from '../../stores/document/document';
import FieldImage from '../../ui/FieldImage.vue';

defineProps<{ field: CellGrid }>();
const document = useDocumentStore();
</script>

<template>
  <FieldImage
    class="picture"
    :class="{ coarse: field.shape === 'flat' && field.width <= 64 }"
    :field="field"
    :vocabulary="document.vocabulary"
  />
</template>

<style scoped>
.picture {
  display: block;
  aspect-ratio: 1;
  border-radius: 4px;
  background: var(--stage);
}
.coarse {
  image-rendering: pixelated;
}
</style>
