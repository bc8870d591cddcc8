<script setup lang="ts">
import { VOCABULARY_SETS } from '#core/vocabulary/sets';
import type { Material } from '#core/vocabulary/vocabulary';
import { useDocumentStore } from '../../stores/document/document';
import DraftInput from '../../ui/DraftInput.vue';

const document = useDocumentStore();
const getInput = (event: Event): HTMLInputElement => event.target as HTMLInputElement;

function updateMaterial(index: number, changes: Partial<Material>): void {
  const vocabulary = document.vocabulary.with(index, { ...document.vocabulary[index], ...changes });
  document.setVocabulary(vocabulary, `material ${index} ${Object.keys(changes).join()}`);
}

function renameMaterial(index: number, text: string): void {
  if (text.trim() !== '') updateMaterial(index, { name: text.trim() });
}
</script>

<template>
  <div class="sets" role="group" aria-label="Ready sets">
    <button
      v-for="(vocabulary, name) in VOCABULARY_SETS"
      :key="name"
      class="button"
      @click="document.setVocabulary(vocabulary)"
    >
      <span><i v-for="{ colour } in vocabulary" :key="colour" :style="{ background: colour }" /></span
      >{{ name }}
    </button>
  </div>
  <table data-undoes-document>
    <thead>
      <tr>
        <th>Material</th>
        <th>Name</th>
        <th>Colour</th>
        <th>Opacity in a solid</th>
        <th>Liquid</th>
        <th>Minecraft block</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="(material, index) in document.vocabulary" :key="index">
        <th class="muted">{{ index }}{{ index === 0 ? ', empty space' : '' }}</th>
        <td>
          <DraftInput
            class="quiet-input"
            :aria-label="`Name of material ${index}`"
            maxlength="100"
            :model-value="material.name"
            @commit="renameMaterial(index, $event)"
          />
        </td>
        <td>
          <input
            type="color"
            :aria-label="`Colour of material ${index}`"
            :value="material.colour"
            @input="updateMaterial(index, { colour: getInput($event).value })"
          />
        </td>
        <td>
          <input
            type="range"
            :aria-label="`Opacity of material ${index}`"
            min="0"
            max="1"
            step="0.05"
            :value="material.opacity"
            @input="updateMaterial(index, { opacity: getInput($event).valueAsNumber })"
          />
        </td>
        <td>
          <input
            type="checkbox"
            :aria-label="`Material ${index} is a liquid`"
            :checked="material.liquid"
            @change="updateMaterial(index, { liquid: getInput($event).checked })"
          />
        </td>
        <td>
          <DraftInput
            class="quiet-input"
            :aria-label="`Block of material ${index}`"
            maxlength="200"
            :model-value="material.block"
            @commit="updateMaterial(index, { block: $event.trim() })"
          />
        </td>
      </tr>
    </tbody>
  </table>
  <p class="muted">
    Names and colours are saved with the world. They never enter its bytes, so a link does not carry them.
  </p>
</template>

<style scoped>
.sets {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  margin-bottom: 8px;
}
.sets i {
  display: inline-block;
  width: 6px;
  height: 12px;
  vertical-align: -2px;
}
th,
td {
  text-align: left;
}
input {
  vertical-align: middle;
}
.quiet-input {
  width: 100%;
}
input[type='color'] {
  width: 44px;
  height: 22px;
  padding: 0;
  border: 0;
  background: none;
}
input[type='range'] {
  height: 12px;
}
p {
  margin-top: 8px;
}
</style>
