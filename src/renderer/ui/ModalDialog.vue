<script setup lang="ts">
import {
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import { onUnmounted, shallowRef } from 'vue';

/** The dialog is open while it is mounted. */
const { width = 360 } = defineProps<{ title: string; description: string; width?: number }>();
defineEmits<{ close: [] }>();
/** A drag from the dialog to the overlay also ends in a click on the overlay. */
const isOverlayPressed = shallowRef(false);

// The menu item that opened the dialog no longer exists, so return the focus to the library list.
onUnmounted(() =>
  setTimeout(() => {
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>('nav [role=grid]')?.focus();
  }),
);
</script>

<template>
  <DialogRoot open @update:open="$emit('close')">
    <DialogPortal>
      <!-- Closes on click: pointerdown has no click count, so the double click that opened it would close it. -->
      <DialogOverlay
        class="modal-overlay"
        @pointerdown.capture="isOverlayPressed = $event.target === $event.currentTarget"
        @click.self="isOverlayPressed && $emit('close')"
      >
        <DialogContent
          class="modal"
          :style="{ width: `${width}px` }"
          @paste.stop
          @pointer-down-outside.prevent
        >
          <DialogTitle class="title">{{ title }}</DialogTitle>
          <DialogDescription class="muted description">{{ description }}</DialogDescription>
          <slot />
          <div class="buttons">
            <slot name="buttons"><button class="button" @click="$emit('close')">Close</button></slot>
          </div>
        </DialogContent>
      </DialogOverlay>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.modal-overlay {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: flex;
  align-items: center;
  justify-content: center;
  padding: 24px;
  background: #0007;
}
.modal {
  display: flex;
  flex-direction: column;
  gap: 12px;
  max-width: 100%;
  max-height: 100%;
  padding: 18px;
  border: 1px solid var(--line);
  border-radius: 10px;
  outline: none;
  background: var(--panel);
  box-shadow: 0 12px 40px #0005;
}
.modal > .title {
  font-size: 14px;
  overflow-wrap: anywhere;
}
.modal > .description {
  margin-top: -8px;
  overflow-wrap: anywhere;
}
.modal > .input {
  flex: none;
}
.modal > .buttons {
  display: flex;
  align-items: center;
  gap: 8px;
  margin-top: 4px;
}
</style>
