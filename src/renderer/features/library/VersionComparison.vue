<script setup lang="ts">
import { computed } from 'vue';
import { diffMessages } from '#core/message/diff';
import { pluralize } from '#core/util/strings';
import { decodeBase64url } from '#core/message/text';
import { getMaterialNames } from '#core/vocabulary/vocabulary';
import { listDifferingKeys } from '#core/world/world';
import { PART_NAMES, type WorldVersion } from './labels';
import WorldThumbnail from './WorldThumbnail.vue';

const MAX_LISTED_DIFFERENCES = 300;
/** 100 kB as base64url. The diff runs on the main thread. */
const MAX_DIFF_LENGTH = 133_334;
const MAX_SOURCE_LENGTH = 100_000;

const { before, after } = defineProps<{ before: WorldVersion; after: WorldVersion }>();
const parts = computed(() => listDifferingKeys(before, after));
/** The differences, or a string that says why there is no diff. */
const diff = computed(() => {
  const oldMessage = before.message;
  const newMessage = after.message;
  if (oldMessage === null || newMessage === null) return 'One version has only a glow, and no message.';
  if (Math.max(oldMessage.length, newMessage.length) > MAX_DIFF_LENGTH)
    return 'Messages this long are compared by “ninety diff”.';
  const differences = diffMessages(
    decodeBase64url(oldMessage),
    decodeBase64url(newMessage),
    getMaterialNames(after.vocabulary),
  );
  return differences.ok ? differences.value : `One of the messages is invalid. ${differences.error.message}`;
});
</script>

<template>
  <div class="comparison" tabindex="0" role="group" aria-label="Comparison">
    <div class="sides">
      <b>{{ before.label }}</b>
      <slot />
      <WorldThumbnail
        v-for="(version, index) in [before, after]"
        :key="index"
        :message="version.message"
        :vocabulary="version.vocabulary"
        :size="256"
      />
    </div>
    <p class="muted">
      {{
        parts.length === 0
          ? 'The two are the same.'
          : `They differ in: ${parts.map((part) => PART_NAMES[part]).join(', ')}.`
      }}
    </p>
    <template v-if="parts.includes('message')">
      <p v-if="typeof diff === 'string'" class="muted">{{ diff }}</p>
      <table v-else data-test="revision-differences">
        <thead>
          <tr>
            <th>{{ pluralize(diff.length, 'difference') }}</th>
            <th>{{ before.label }}</th>
            <th>{{ after.label }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(difference, index) in diff.slice(0, MAX_LISTED_DIFFERENCES)" :key="index">
            <th>
              {{ difference.place }}
              <span v-if="difference.change !== 'changed'" class="muted">{{ difference.change }}</span>
            </th>
            <td>{{ difference.before }}</td>
            <td>{{ difference.after }}</td>
          </tr>
          <tr v-if="diff.length > MAX_LISTED_DIFFERENCES">
            <td colspan="3" class="muted"><code>ninety diff</code> lists the rest.</td>
          </tr>
        </tbody>
      </table>
    </template>
    <details v-if="parts.includes('source')">
      <summary>Source text</summary>
      <div class="sources">
        <pre v-for="({ source }, index) in [before, after]" :key="index">{{
          source?.slice(0, MAX_SOURCE_LENGTH) ?? 'None'
        }}</pre>
      </div>
    </details>
  </div>
</template>

<style scoped>
.comparison {
  overflow-y: auto;
}
.comparison > * {
  margin-bottom: 10px;
}
.sides,
.sources {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 6px 12px;
}
.sides {
  align-items: center;
  max-width: 524px;
}
th,
td {
  text-align: left;
  white-space: normal;
}
summary {
  cursor: pointer;
}
pre {
  font: 11px/1.5 var(--mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
