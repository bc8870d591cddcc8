<script setup lang="ts">
import { MAX_SEED_COUNT } from '#batch/plan/plan';
import DraftInput from '../../ui/DraftInput.vue';

const flat = defineModel<string>('flat', { required: true });
const solid = defineModel<string>('solid', { required: true });
const seeds = defineModel<number>('seeds', { required: true });
</script>

<template>
  <label>Flat sizes <input v-model="flat" class="input" size="9" placeholder="none" /></label>
  <label>Solid sizes <input v-model="solid" class="input" size="4" placeholder="none" /></label>
  <slot />
  <label title="The message’s own seed and those after it">
    Seeds
    <DraftInput v-model.number="seeds" class="input narrow" type="number" min="1" :max="MAX_SEED_COUNT" />
  </label>
</template>
