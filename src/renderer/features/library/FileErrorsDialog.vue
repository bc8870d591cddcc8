<script setup lang="ts">
import { pluralize } from '#core/util/strings';
import { useFileErrorsStore } from '../../stores/library/file-errors';
import ModalDialog from '../../ui/ModalDialog.vue';

const omissions = useFileErrorsStore();
</script>

<template>
  <ModalDialog
    v-if="omissions.dialogReport"
    :title="omissions.dialogReport.title"
    :description="pluralize(omissions.dialogReport.messages.length, 'file')"
    :width="560"
    @close="omissions.dialogReport = null"
  >
    <ul tabindex="0" aria-label="Files">
      <li v-for="(message, index) in omissions.dialogReport.messages" :key="index">{{ message }}</li>
    </ul>
  </ModalDialog>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 0;
  overflow-y: auto;
  overflow-wrap: anywhere;
  list-style: none;
}
li {
  padding-block: 6px;
  border-top: 1px solid var(--line);
  /* A zip can have 65,535 members. */
  content-visibility: auto;
  contain-intrinsic-size: auto 16px;
}
</style>
