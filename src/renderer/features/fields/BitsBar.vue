<script setup lang="ts">
import { computed } from 'vue';
import { type BitField, listBitFieldsAt } from '#core/message/bit-fields';
import { withBitField } from '#core/sender/edits';
import { useDocumentStore } from '../../stores/document/document';
import { useSelectionStore } from '../../stores/document/selection';

const document = useDocumentStore();
const selection = useSelectionStore();

/** The selected field, or every field that has bits in the selected byte. */
const fields = computed(() => {
  const { current } = selection;
  if (!current || document.hexError) return [];
  return listBitFieldsAt(document.outline, current.offset, document.names).filter(({ path }) =>
    selection.isPathSelected(path),
  );
});

const getBit = ({ raw, width }: BitField, bitIndex: number): number => (raw >>> (width - 1 - bitIndex)) & 1;

function flipBit(field: BitField, bitIndex: number): void {
  const bit = field.bit + bitIndex;
  document.setBytes(
    withBitField(
      document.bytes,
      { offset: field.offset + (bit >> 3), bit: bit & 7, width: 1 },
      1 - getBit(field, bitIndex),
    ),
  );
}
</script>

<template>
  <div v-if="fields.length > 0" class="bits">
    <div v-for="field in fields" :key="field.path" role="group" :aria-label="`Bits of ${field.label}`">
      <span :class="`field-${field.group}`">
        <button
          v-for="(_, bitIndex) in field.width"
          :key="bitIndex"
          :class="{ narrow: field.width > 16 }"
          :aria-label="`Bit ${field.width - 1 - bitIndex}: ${getBit(field, bitIndex)}`"
          :aria-pressed="getBit(field, bitIndex) === 1"
          @click="flipBit(field, bitIndex)"
        >
          {{ getBit(field, bitIndex) }}
        </button>
      </span>
      <div class="muted clipped">{{ field.label }} {{ field.raw }}</div>
    </div>
  </div>
</template>

<style scoped>
.bits {
  display: flex;
  flex: none;
  gap: 12px;
  padding: 6px 10px 3px;
  overflow: auto hidden;
  border-top: 1px solid var(--line);
  font-size: 11px;
  white-space: nowrap;
}
button {
  width: 18px;
  height: 20px;
  margin-right: 1px;
  border-radius: 3px;
  background: var(--hover);
  font-family: var(--mono);
}
button.narrow {
  width: 9px;
}
button[aria-pressed='true'] {
  background: color-mix(in srgb, var(--field) 28%, transparent);
  font-weight: 700;
}
</style>
