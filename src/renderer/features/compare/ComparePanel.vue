<script setup lang="ts">
import { computed, ref } from 'vue';
import { createSuccess, type Result } from '#core/input/result';
import { diffMessages } from '#core/message/diff';
import { pluralize } from '#core/util/strings';
import { parsePastedText } from '#core/message/paste/parse';
import { REFERENCE_WORLDS } from '#core/message/reference-worlds';
import { decodeBase64url } from '#core/message/text';
import { useDocumentStore } from '../../stores/document/document';
import { useLibraryStore } from '../../stores/library/library';
import { useSelectionStore } from '../../stores/document/selection';

const MAX_LISTED_ITEMS = 300;
/** The comparison runs on the UI thread, after every edit. */
const MAX_COMPARED_BYTES = 100_000;

const document = useDocumentStore();
const library = useLibraryStore();
const selection = useSelectionStore();
/** The base64url of a world from the list; empty for the open world as saved, and null for the pasted text. */
const selectedMessage = ref<string | null>('');
const pastedText = ref('');

const otherBytes = computed((): Result<Uint8Array> =>
  selectedMessage.value === null
    ? parsePastedText(pastedText.value)
    : createSuccess(decodeBase64url(selectedMessage.value || (document.savedContent?.message ?? ''))),
);
const isTooLong = computed(
  () =>
    Math.max(document.bytes.length, otherBytes.value.ok ? otherBytes.value.value.length : 0) >
    MAX_COMPARED_BYTES,
);
const differences = computed(() =>
  otherBytes.value.ok
    ? diffMessages(otherBytes.value.value, document.bytes, document.names)
    : otherBytes.value,
);
</script>

<template>
  <div class="against">
    <label>
      Compare with
      <select v-model="selectedMessage" class="input">
        <option value="">this world as {{ document.origin ? 'saved' : 'opened' }}</option>
        <option :value="null">a pasted message</option>
        <optgroup
          v-for="(worlds, label) in {
            'Selected in the library': library.selection.slice(0, MAX_LISTED_ITEMS),
            Library: library.listing?.worlds.slice(0, MAX_LISTED_ITEMS) ?? [],
            'Reference worlds': REFERENCE_WORLDS,
          }"
          :key="label"
          :hidden="worlds.length === 0"
          :label="label"
        >
          <option
            v-for="({ name, message }, index) in worlds"
            :key="index"
            :value="message"
            :disabled="!message"
          >
            {{ name }}
          </option>
        </optgroup>
      </select>
    </label>
    <input
      v-if="selectedMessage === null"
      v-model="pastedText"
      class="input pasted"
      aria-label="The other message"
      placeholder="A link, base64url or hex"
    />
  </div>
  <p v-if="isTooLong" class="muted">Messages this long are compared by <code>ninety diff</code>.</p>
  <p v-else-if="selectedMessage === null && pastedText === ''" class="muted">
    Marks are lined up first, so one that was inserted does not shift the rest.
  </p>
  <p v-else-if="!differences.ok" class="danger">
    The other message is invalid. {{ differences.error.message }}
  </p>
  <p v-else-if="differences.value.length === 0" class="muted">The two messages are the same.</p>
  <table v-else data-test="differences">
    <thead>
      <tr>
        <th>{{ pluralize(differences.value.length, 'difference') }}</th>
        <th>Where</th>
        <th>There</th>
        <th>Here</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="({ change, path, place, before, after }, index) in differences.value.slice(
          0,
          MAX_LISTED_ITEMS,
        )"
        :key="index"
      >
        <th :class="change">{{ change }}</th>
        <td>
          <template v-if="change === 'removed'">{{ place }}</template><button
            v-else
            class="link"
            @click="selection.selectTarget(path)"
          >
            {{ place }}
          </button>
        </td>
        <td class="muted">{{ before }}</td>
        <td>{{ after }}</td>
      </tr>
      <tr v-if="differences.value.length > MAX_LISTED_ITEMS">
        <td colspan="4" class="muted"><code>ninety diff</code> lists the rest.</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.against {
  display: flex;
  gap: 8px;
  margin-bottom: 8px;
}
select {
  max-width: 260px;
  margin-left: 4px;
}
.pasted {
  flex: 1;
}
th,
td {
  text-align: left;
  white-space: normal;
}
.link {
  font-weight: inherit;
  text-align: left;
}
.added {
  color: var(--good);
}
.removed {
  color: var(--danger);
}
</style>
