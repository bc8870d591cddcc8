<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Message } from '#core/message/model';
import { formatVersionByte } from '#core/message/value-format';
import { SWEEPS_WITHOUT_BUDGET, findEquivalentSizes } from '#core/receiver/schedule';
import { withBudgets } from '#core/sender/edits';
import { toNearestRaw, UNITS } from '#core/message/units';
import { useDocumentStore } from '../../stores/document/document';
import KnobRow from '../../ui/KnobRow.vue';

const { message } = defineProps<{ message: Message }>();
const document = useDocumentStore();
const budget = ref(toNearestRaw(UNITS.budget, (8 * SWEEPS_WITHOUT_BUDGET) / document.previewSizes.solid));
const equivalentSizes = computed(() => findEquivalentSizes(budget.value));
</script>

<template>
  <KnobRow label="budget after converting" :unit="UNITS.budget" :raw="budget" @set="budget = $event"
    >budget</KnobRow
  >
  <p class="muted" data-test="convert">
    {{ formatVersionByte(message.version) }} runs {{ SWEEPS_WITHOUT_BUDGET }} sweeps at any size. With this
    budget the world changes at every size{{
      equivalentSizes.length > 0 ? ` but ${equivalentSizes.join(' and ')}` : ''
    }}.
    <button class="link" @click="document.setMessage(withBudgets(message, budget))">Convert to 0xC7</button>
  </p>
</template>

<style scoped>
p {
  padding-left: 4px;
  font-size: 11px;
}
</style>
