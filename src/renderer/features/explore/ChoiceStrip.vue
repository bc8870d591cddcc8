<script setup lang="ts" generic="Choice extends string">
import { useId } from 'vue';

defineProps<{ label: string; choices: readonly Choice[] }>();
const selected = defineModel<Choice>({ required: true });
const name = useId();
</script>

<template>
  <span class="strip" role="radiogroup" :aria-label="label">
    <label v-for="choice in choices" :key="choice">
      <input v-model="selected" type="radio" :name="name" :value="choice" />
      {{ choice[0].toUpperCase() + choice.slice(1) }}
    </label>
  </span>
</template>

<style scoped>
.strip {
  display: inline-flex;
  flex: none;
  height: 26px;
  padding: 2px;
  border-radius: 6px;
  background: var(--stage);
}
label {
  position: relative;
  padding: 0 9px;
  border-radius: 4px;
  color: var(--muted);
  font-weight: 500;
  line-height: 22px;
}
label:hover,
label:has(:checked) {
  color: var(--text);
}
label:has(:checked) {
  background: var(--raised);
  box-shadow: 0 0 0 1px var(--line);
}
label:has(:focus-visible) {
  outline: 2px solid var(--accent);
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
</style>
