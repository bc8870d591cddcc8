<script setup lang="ts">
import { refAutoReset } from '@vueuse/core';
import { computed, onMounted, useTemplateRef } from 'vue';
import { createToolEdit, findTargetCell, type PlayTool } from '#core/play/tools';
import { MAX_EDIT_COUNT } from '#core/play/log';
import { getMovementMode } from '#core/play/movement';
import { rotatePlayer } from '#core/play/player';
import type { GpuContext } from '#gpu/context';
import type { PlaySession } from '../../stores/play/session';
import { TOOL_KEYS } from './controls';
import { useMouseLook } from './mouse-look';
import { usePlayRenderLoop } from './render-loop';
import { useKeyboardMovement } from './keyboard-movement';

const NOTICE_MS = 2000;

/** Remounted when `session` or `graphics` changes. */
const props = defineProps<{ graphics: GpuContext; session: PlaySession }>();
const material = defineModel<number>('material', { required: true });
const { player, edited } = props.session;
const canvas = useTemplateRef('canvas');
const notice = refAutoReset('', NOTICE_MS);
const target = computed(() => findTargetCell(props.session.terrain, player.value));
const targetDescription = computed(() => {
  if (!target.value) return '';
  const mark = edited.report.marks[edited.field.clamps[target.value.index] - 1];
  const isMarked = edited.field.clamps[target.value.index] > 0 && mark.material === target.value.material;
  return `${props.session.target.vocabulary[target.value.material].name}${isMarked ? ', marked by the sender' : ''}`;
});

function applyTool(tool: PlayTool): void {
  const edit = createToolEdit(tool, props.session.terrain, player.value, material.value);
  if (!edit) notice.value = tool === 'build' ? 'No room to build there' : 'Nothing within reach';
  else if (edited.edits.length >= MAX_EDIT_COUNT) notice.value = 'The log is full. Start afresh to dig more.';
  else props.session.apply(edit);
}

function handleKeyDown({ code, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  if (ctrlKey || metaKey || altKey) return;
  const tool = TOOL_KEYS[code];
  if (tool) applyTool(tool);
  else if (/^Digit[1-5]$/.test(code)) material.value = Number(code.at(-1));
  else if (code === 'KeyF' && !repeat) player.value = { ...player.value, flying: !player.value.flying };
  else if (code === 'Home') props.session.respawnPlayer();
}

const isPointerLocked = useMouseLook(
  canvas,
  (right, up) => (player.value = rotatePlayer(player.value, right, up)),
  applyTool,
);
useKeyboardMovement(canvas, props.session);
usePlayRenderLoop(canvas, props.graphics, props.session, target);
onMounted(() => canvas.value?.focus());
</script>

<template>
  <div class="view">
    <canvas
      ref="canvas"
      role="application"
      tabindex="0"
      aria-label="The world in first person"
      aria-describedby="play-controls"
      @keydown="handleKeyDown"
    />
    <i class="sight" />
    <div class="notes">
      <p data-test="standpoint">
        {{ getMovementMode(session.terrain, player) }} at {{ player.position.map(Math.floor).join(', ') }}
      </p>
      <p v-if="targetDescription" data-test="aimed-at">{{ targetDescription }}</p>
      <div role="status">
        <p v-if="notice" class="warning">{{ notice }}</p>
      </div>
    </div>
    <p v-if="!isPointerLocked" class="hint">Click to look with the mouse, or drag</p>
  </div>
</template>

<style scoped>
.view,
canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
canvas {
  cursor: crosshair;
  touch-action: none;
}
.sight,
.notes,
.hint {
  position: absolute;
  pointer-events: none;
}
.sight {
  inset: calc(50% - 3px);
  border-radius: 50%;
  background: #fff;
  box-shadow: 0 0 0 1px #000a;
}
.notes {
  inset: 8px 8px auto;
  display: flex;
  gap: 4px;
}
.hint {
  bottom: 12px;
  left: 50%;
  translate: -50%;
}
p {
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--raised);
  font-size: 11px;
}
</style>
