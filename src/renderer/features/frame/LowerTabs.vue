<script setup lang="ts">
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import type { Component } from 'vue';
import { useBatchStore } from '../../stores/batch/batch';
import { useDocumentStore } from '../../stores/document/document';
import { useDriftStore } from '../../stores/batch/drift';
import { useGlowExportStore } from '../../stores/glow/export';
import { usePanesStore } from '../../stores/window/panes';
import BatchPanel from '../batch/BatchPanel.vue';
import ComparePanel from '../compare/ComparePanel.vue';
import DriftPanel from '../drift/DriftPanel.vue';
import ExplorePanel from '../explore/ExplorePanel.vue';
import GlowPanel from '../glow/GlowPanel.vue';
import KnobsPanel from '../knobs/KnobsPanel.vue';
import MarksPanel from '../marks/MarksPanel.vue';
import MaterialsPanel from '../materials/MaterialsPanel.vue';
import ReceiverPanel from '../receiver/ReceiverPanel.vue';
import ReportPanel from '../report/ReportPanel.vue';
import TimelinePanel from '../timeline/TimelinePanel.vue';

/** A panel with `takesMessage` receives the decoded message as a prop, and is mounted only if that is valid. */
const TABS: Record<string, { title: string; panel: Component; takesMessage?: true }> = {
  report: { title: 'Report', panel: ReportPanel },
  knobs: { title: 'Knobs', panel: KnobsPanel, takesMessage: true },
  marks: { title: 'Marks', panel: MarksPanel, takesMessage: true },
  materials: { title: 'Materials', panel: MaterialsPanel },
  glow: { title: 'Glow', panel: GlowPanel },
  explore: { title: 'Explore', panel: ExplorePanel },
  timeline: { title: 'Timeline', panel: TimelinePanel },
  compare: { title: 'Compare', panel: ComparePanel, takesMessage: true },
  drift: { title: 'Drift', panel: DriftPanel },
  batch: { title: 'Batch', panel: BatchPanel },
  receiver: { title: 'Receiver', panel: ReceiverPanel, takesMessage: true },
};

const document = useDocumentStore();
const panes = usePanesStore();
const tasksByTab: Record<string, { progress: number | null } | undefined> = {
  batch: useBatchStore(),
  drift: useDriftStore(),
  glow: useGlowExportStore(),
};

function formatProgress(tab: string): string {
  const progress = tasksByTab[tab]?.progress ?? null;
  return progress === null ? '' : ` · ${Math.floor(100 * progress)}%`;
}
</script>

<template>
  <TabsRoot v-model="panes.lowerTab" class="tabs">
    <TabsList class="tab-list" aria-label="Panels">
      <TabsTrigger v-for="({ title }, key) in TABS" :key="key" :value="key">
        {{ title }}{{ formatProgress(key) }}
      </TabsTrigger>
    </TabsList>
    <TabsContent v-for="({ panel, takesMessage }, key) in TABS" :key="key" :value="key" class="content">
      <component :is="panel" v-if="!takesMessage" />
      <component :is="panel" v-else-if="document.message" :message="document.message" />
      <p v-else class="muted">This needs a message that is accepted.</p>
    </TabsContent>
  </TabsRoot>
</template>

<style scoped>
.content {
  flex: 1;
  min-height: 0;
  padding: 10px 12px;
  overflow: auto;
}
</style>
