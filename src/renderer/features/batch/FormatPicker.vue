<script setup lang="ts">
import { type ExportFormat, FORMAT_NAMES, FORMATS } from '#core/export/formats';

const selectedFormats = defineModel<ExportFormat[]>({ required: true });
const getTooltip = (format: ExportFormat): string => {
  const { title, shapes } = FORMATS[format];
  return shapes.length === 1 ? `${title}, for ${shapes[0]} worlds` : title;
};
</script>

<template>
  <div class="formats" role="group" aria-label="Formats">
    <label v-for="format in FORMAT_NAMES" :key="format" :title="getTooltip(format)">
      <input v-model="selectedFormats" type="checkbox" :value="format" />{{ format }}
    </label>
  </div>
</template>

<style scoped>
.formats {
  display: flex;
  flex-basis: 100%;
  flex-wrap: wrap;
  gap: 4px;
}
label {
  height: 24px;
  padding: 0 8px 0 6px;
  border: 1px solid var(--line);
  border-radius: 6px;
  cursor: pointer;
}
label:has(:checked) {
  background: var(--selected);
}
</style>
