<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { shallowRef } from 'vue';
import { pluralize } from '#core/util/strings';
import type { ReplayTarget } from '#core/play/replay';
import { formatGrid, toGrid } from '#core/receiver/grid';
import type { AutosavedLogInfo } from '#main/api/types';
import { usePlayStore } from '../../stores/play/play';
import { useReplayAutosaveStore } from '../../stores/play/replay-autosave';
import IconButton from '../../ui/IconButton.vue';
import ModalDialog from '../../ui/ModalDialog.vue';
import { formatShortTime } from '../library/labels';

const { site } = defineProps<{ site: ReplayTarget }>();
const keeping = useReplayAutosaveStore();
const play = usePlayStore();
const logToDiscard = shallowRef<AutosavedLogInfo | null>(null);

function describeLog({ message, size, tidy, edits, modified }: AutosavedLogInfo): string {
  const solid = `${formatGrid(toGrid({ shape: 'solid', size }))}${tidy ? '' : ' exact'}`;
  return [
    pluralize(edits, 'edit'),
    solid,
    ...(message === site.message ? [] : ['other bytes']),
    formatShortTime(modified),
  ].join(', ');
}

// Escape must close only the dialog, and not also leave play.
useEventListener(
  'keydown',
  (event) => {
    if (event.key !== 'Escape' || !logToDiscard.value) return;
    event.stopPropagation();
    logToDiscard.value = null;
  },
  { capture: true },
);

async function discardLog({ file }: AutosavedLogInfo): Promise<void> {
  logToDiscard.value = null;
  await keeping.deleteStoredLog(file);
}
</script>

<template>
  <section v-if="keeping.otherLogs.length + keeping.problems.length > 0">
    <h3>Other digging</h3>
    <ul>
      <li v-for="log in keeping.otherLogs" :key="log.file" class="row">
        <button class="open" @click="play.openStoredLog(log.file)">
          <span class="link clipped">{{ log.name }}</span>
          <span class="muted clipped">{{ describeLog(log) }}</span>
        </button>
        <IconButton
          :label="`Discard the digging in ${log.name}`"
          :icon="Trash2"
          @click="logToDiscard = log"
        />
      </li>
    </ul>
    <p v-for="problem in keeping.problems" :key="problem" class="danger">{{ problem }}</p>
    <ModalDialog
      v-if="logToDiscard"
      :title="`Discard ${pluralize(logToDiscard.edits, 'edit')} in “${logToDiscard.name}”?`"
      description="This cannot be undone. A log that you saved as a file stays."
      @close="logToDiscard = null"
    >
      <template #buttons>
        <button class="button" @click="logToDiscard = null">Cancel</button>
        <button class="button danger" @click="discardLog(logToDiscard)">Discard</button>
      </template>
    </ModalDialog>
  </section>
</template>

<style scoped>
ul {
  max-height: 150px;
  margin: 0;
  padding: 0;
  overflow: auto;
}
.open {
  display: grid;
  flex: 1;
  min-width: 0;
  padding: 1px 0;
  text-align: left;
}
p {
  overflow-wrap: anywhere;
}
</style>
