<script setup lang="ts">
import { AlignLeft } from '@lucide/vue';
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import { pluralize } from '#core/util/strings';
import { useDocumentStore } from '../stores/document/document';
import { usePanesStore } from '../stores/window/panes';
import IconButton from '../ui/IconButton.vue';
import BytesPane from './BytesPane.vue';
import CopyMenu from './CopyMenu.vue';
import DiagnosticList from './DiagnosticList.vue';
import SourcePane from './SourcePane.vue';

const [document, panes] = [useDocumentStore(), usePanesStore()];
</script>

<template>
  <TabsRoot v-model="panes.editor" as="section" class="tabs" aria-label="Message">
    <div class="tab-list">
      <TabsList aria-label="Editors">
        <TabsTrigger value="bytes">Bytes</TabsTrigger>
        <TabsTrigger value="source"
          >Source<span v-if="document.sourceIsDraft" class="warning"> draft</span></TabsTrigger
        >
      </TabsList>
      <span class="muted clipped count">{{ pluralize(document.bytes.length, 'byte') }}</span>
      <IconButton
        v-if="panes.editor === 'bytes'"
        label="Lay the bytes out by field"
        :icon="AlignLeft"
        :disabled="!document.typedHex || !!document.hexError"
        @click="document.setBytes(document.bytes)"
      />
      <CopyMenu />
    </div>
    <TabsContent value="bytes" class="content" tabindex="-1"
      ><BytesPane :key="document.openCount"
    /></TabsContent>
    <TabsContent value="source" class="content" tabindex="-1"
      ><SourcePane :key="document.openCount"
    /></TabsContent>
    <DiagnosticList />
  </TabsRoot>
</template>

<style scoped>
.count {
  margin: 0 4px 0 auto;
}
.content:not([hidden]) {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
</style>
