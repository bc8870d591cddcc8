<script setup lang="ts">
import { computedAsync, refDebounced, useFileDialog } from '@vueuse/core';
import { computed, ref } from 'vue';
import { type ExportFormat, FORMAT_NAMES, FORMATS } from '#core/export/formats';
import { pluralize } from '#core/util/strings';
import { describeSurvival } from '#core/play/survival';
import { computeFingerprint } from '#core/receiver/field';
import { useDocumentStore } from '../../stores/document/document';
import { usePlayStore } from '../../stores/play/play';
import { downloadEditedField, downloadLog } from '../../stores/play/tasks';
import { useReplayAutosaveStore } from '../../stores/play/replay-autosave';
import type { PlaySession } from '../../stores/play/session';
import { useToastsStore } from '../../stores/window/toasts';
import { readFileText } from '../../ui/files';

const HASH_DEBOUNCE_MS = 150;

/** Remounted when `session` changes. */
const props = defineProps<{ session: PlaySession }>();
const { edited, revision, editStatus: standing } = props.session;
const site = computed(() => props.session.target);
const document = useDocumentStore();
const keeping = useReplayAutosaveStore();
const play = usePlayStore();
const toasts = useToastsStore();
const survival = computed(() => describeSurvival(edited.report, standing.value.damage));
const debouncedRevision = refDebounced(revision, HASH_DEBOUNCE_MS);
const hashed = computedAsync(async () => ({
  revision: debouncedRevision.value,
  fingerprint: await computeFingerprint(edited.field.cells),
}));
const fingerprint = computed(() =>
  hashed.value?.revision === revision.value ? hashed.value.fingerprint : '',
);

const fileDialog = useFileDialog({ accept: '.json', multiple: false, reset: true });
fileDialog.onChange((files) => void (files?.[0] && replayFile(files[0])));

async function replayFile(file: File): Promise<void> {
  const text = await readFileText(file);
  if (text.ok) await play.openLog(text.value, file.name, site.value);
  else toasts.showError(`${file.name}: ${text.error.message}`);
}

const format = ref<ExportFormat>('vox');
const isExporting = ref(false);
async function exportField(): Promise<void> {
  isExporting.value = true;
  const field = { ...edited.field, cells: edited.field.cells.slice() };
  const result = await downloadEditedField(await props.session.createLog(), field, format.value);
  if (!result.ok) toasts.showError(`Not exported. ${result.error.message}`);
  isExporting.value = false;
}

async function saveLog(): Promise<void> {
  downloadLog(await props.session.createLog());
}
</script>

<template>
  <section>
    <h3>The message</h3>
    <p data-test="unchanged">
      Still {{ pluralize(document.bytes.length, 'byte') }}. Your edits are not part of the message: they go in
      a separate replay log.
    </p>
    <table v-if="survival.length > 0" aria-label="The sender’s marked cells">
      <thead>
        <tr>
          <th>Marked cells</th>
          <th>Share</th>
          <th>Cells</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="[label, percentage, cells] in survival" :key="label">
          <th scope="row">{{ label }}</th>
          <td>{{ percentage }}</td>
          <td class="muted">{{ cells }}</td>
        </tr>
      </tbody>
    </table>
    <p v-else class="muted">The sender marked no cell of this solid.</p>
  </section>
  <section>
    <h3>Your digging</h3>
    <p class="row">
      <span data-test="edits">{{ pluralize(standing.edits, 'edit') }}</span>
      <span v-if="keeping.hasWriteError" class="danger">not on the disk</span>
      <span v-else-if="standing.edits > 0" class="muted" data-test="kept">{{
        keeping.hasUnwrittenChanges ? 'keeping…' : 'kept on this computer'
      }}</span>
      <code class="muted last" data-test="edited-fingerprint" :title="fingerprint">{{
        fingerprint.slice(0, 8)
      }}</code>
    </p>
    <div class="row">
      <button class="button" :disabled="standing.edits === 0" @click="saveLog">Save log</button>
      <button class="button" @click="fileDialog.open()">Replay a log</button>
      <button
        class="button"
        :disabled="standing.edits === 0"
        title="This digging is kept"
        @click="play.restartSession(site)"
      >
        Start afresh
      </button>
    </div>
    <div class="row">
      <select v-model="format" class="input" aria-label="Format">
        <option v-for="name in FORMAT_NAMES" :key="name" :value="name">{{ FORMATS[name].title }}</option>
      </select>
      <button class="button" :disabled="isExporting || standing.edits === 0" @click="exportField">
        Export edited field
      </button>
    </div>
    <label class="row" title="The tidied solid and the exact one each have their own digging.">
      <input type="checkbox" :checked="site.tidy" @change="play.enterPlay(site.size, !site.tidy)" />Tidy stray
      cells away first
    </label>
  </section>
</template>

<style scoped>
.last {
  margin-left: auto;
}
select {
  flex: 1;
  min-width: 0;
}
</style>
