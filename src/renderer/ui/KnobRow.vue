<script setup lang="ts">
import { computed } from 'vue';
import { roundAndClamp } from '#core/util/round-and-clamp';
import { toUserValue, toNearestRaw, type Unit } from '#core/message/units';
import SliderRow from './SliderRow.vue';

/** Edits one raw value in display units. `softLimit` narrows the slider to ± that value, the useful range. */
const props = defineProps<{
  label: string;
  unit: Unit;
  raw: number;
  softLimit?: number;
  selected?: boolean;
  disabled?: boolean;
}>();
const emit = defineEmits<{ set: [raw: number] }>();
/** Stays true once set, since a range that narrowed during a drag would move the thumb. */
const isFullRange = computed<boolean>(
  (wasFullRange) =>
    wasFullRange === true || props.softLimit === undefined || Math.abs(props.raw) > props.softLimit,
);
const range = computed(() =>
  isFullRange.value || props.softLimit === undefined
    ? { min: props.unit.min, max: props.unit.max }
    : { min: -props.softLimit, max: props.softLimit },
);
</script>

<template>
  <SliderRow
    v-bind="{ ...range, label, selected, disabled }"
    :value="raw"
    :display-value="toUserValue(unit, raw)"
    :hint="`${raw} in the bytes. Up and down step by one.`"
    @slide="emit('set', $event)"
    @type="emit('set', toNearestRaw(unit, $event))"
    @step="emit('set', roundAndClamp(raw + $event, unit.min, unit.max))"
    ><slot
  /></SliderRow>
</template>
