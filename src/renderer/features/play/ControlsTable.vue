<script setup lang="ts">
import type { Vocabulary } from '#core/vocabulary/vocabulary';
import { PLAY_CONTROLS } from './controls';

defineProps<{ vocabulary: Vocabulary }>();
const material = defineModel<number>('material', { required: true });
</script>

<template>
  <section>
    <h3>Controls</h3>
    <table id="play-controls">
      <tbody>
        <tr v-for="(keys, action) in PLAY_CONTROLS" :key="action">
          <th scope="row">{{ action }}</th>
          <td class="muted">{{ keys }}</td>
        </tr>
      </tbody>
    </table>
    <label class="row">
      Build with
      <select v-model="material" class="input clipped">
        <option v-for="({ name }, i) in vocabulary.slice(1)" :key="i" :value="i + 1">
          {{ i + 1 }} {{ name }}
        </option>
      </select>
      <i class="swatch" :style="{ background: vocabulary[material].colour }" />
    </label>
  </section>
</template>

<style scoped>
label {
  white-space: nowrap;
}
</style>
