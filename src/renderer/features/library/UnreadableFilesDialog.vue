<script setup lang="ts">
import { computed } from 'vue';
import { useCatalogStore } from '../../stores/library/catalog';
import { useAutosaveStore } from '../../stores/library/autosave';
import ModalDialog from '../../ui/ModalDialog.vue';

const MAX_LISTED_FILES = 500;

defineEmits<{ close: [] }>();
const catalog = useCatalogStore();
const autosave = useAutosaveStore();
const listings = computed(() =>
  [catalog.listing, autosave.orphans].flatMap((listing) => (listing?.problems.length ? [listing] : [])),
);
</script>

<template>
  <ModalDialog
    title="Files that cannot be read"
    description="Ninety leaves them as they are. A world is back in the list as soon as its file is repaired."
    :width="560"
    @close="$emit('close')"
  >
    <div class="directories" tabindex="0" role="group" aria-label="Files">
      <section v-for="{ directory: directory, problems } in listings" :key="directory">
        <h3 class="muted">In {{ directory }}</h3>
        <dl>
          <template v-for="{ file, error } in problems.slice(0, MAX_LISTED_FILES)" :key="file">
            <dt>{{ file }}</dt>
            <dd class="muted">{{ error.message }}</dd>
          </template>
        </dl>
        <p v-if="problems.length > MAX_LISTED_FILES" class="muted">
          <code>ninety library list</code> has the rest.
        </p>
      </section>
    </div>
  </ModalDialog>
</template>

<style scoped>
.directories {
  overflow-y: auto;
  overflow-wrap: anywhere;
}
h3 {
  font-size: 11px;
  font-weight: 400;
}
dl,
dd {
  margin: 0;
}
dt {
  margin-top: 8px;
  padding-top: 8px;
  border-top: 1px solid var(--line);
  font-weight: 550;
}
</style>
