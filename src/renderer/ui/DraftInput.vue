<script setup lang="ts">
// A text or number input that is not rewritten while it is being edited. Use it wherever the bound value is not the
// typed text itself: Vue resets a plain input to that value on every render.
import { useEventListener } from '@vueuse/core';
import { shallowRef, useTemplateRef } from 'vue';

const { modelValue } = defineProps<{ modelValue: string | number }>();
/** `update:modelValue` fires on every keystroke; `commit` fires once, on Enter or when the user leaves the input. */
const emit = defineEmits<{ 'update:modelValue': [text: string]; commit: [text: string] }>();
const input = useTemplateRef('input');
/** Shown instead of `modelValue`, from focus or the first keystroke until the next commit. */
const draft = shallowRef<{ text: string; isEdited: boolean } | null>(null);

function startDraft(): void {
  draft.value ??= { text: String(modelValue), isEdited: false };
}

function updateDraft({ target }: Event): void {
  const text = (target as HTMLInputElement).value;
  draft.value = { text, isEdited: true };
  emit('update:modelValue', text);
}

function commitDraft(): void {
  const committed = draft.value;
  draft.value = null;
  if (committed?.isEdited) emit('commit', committed.text);
}

// pointerdown precedes blur, and may select another mark or stage, which would then receive the draft.
useEventListener(
  () => draft.value && window,
  'pointerdown',
  ({ target }) => target !== input.value && commitDraft(),
  { capture: true },
);
defineExpose({ commitDraft });
</script>

<template>
  <input
    ref="input"
    :value="draft?.text ?? modelValue"
    @focus="startDraft"
    @input="updateDraft"
    @change="commitDraft"
    @blur="commitDraft"
  />
</template>
