<script setup lang="ts">
import MessagePane from './editor/MessagePane.vue';
import FieldsPane from './features/fields/FieldsPane.vue';
import { registerOpenHandlers } from './features/frame/open-input';
import { connectDesktopShell } from './features/frame/desktop';
import { registerUnloadGuard, registerShortcuts, syncWindowTitle } from './features/frame/window';
import DropHint from './features/frame/DropHint.vue';
import UnsavedChangesDialog from './features/frame/UnsavedChangesDialog.vue';
import LowerTabs from './features/frame/LowerTabs.vue';
import ShortcutsDialog from './features/frame/ShortcutsDialog.vue';
import StatusBar from './features/frame/StatusBar.vue';
import TitleBar from './features/frame/TitleBar.vue';
import ToastStack from './features/frame/ToastStack.vue';
import LibraryPane from './features/library/LibraryPane.vue';
import PlayScreen from './features/play/PlayScreen.vue';
import FlatPane from './features/previews/FlatPane.vue';
import GlowPane from './features/previews/GlowPane.vue';
import SolidPane from './features/previews/SolidPane.vue';
import { usePanesStore } from './stores/window/panes';
import { ignoreRepeatedClicks } from './ui/repeated-clicks';
import SplitPanes from './ui/SplitPanes.vue';

const panes = usePanesStore();
ignoreRepeatedClicks();
registerOpenHandlers();
registerShortcuts();
registerUnloadGuard();
syncWindowTitle();
connectDesktopShell();
</script>

<template>
  <div class="studio">
    <TitleBar />
    <main>
      <SplitPanes
        v-model="panes.sizes.columns"
        direction="horizontal"
        :default-sizes="{ library: 13.5, message: 26.5, world: 60 }"
      >
        <template #library><LibraryPane :inert="panes.maximized !== null" /></template>
        <template #message>
          <SplitPanes
            v-model="panes.sizes.message"
            direction="vertical"
            :default-sizes="{ bytes: 48, fields: 52 }"
          >
            <template #bytes><MessagePane :inert="panes.maximized !== null" /></template>
            <template #fields><FieldsPane :inert="panes.maximized !== null" /></template>
          </SplitPanes>
        </template>
        <template #world>
          <SplitPanes
            v-model="panes.sizes.world"
            direction="vertical"
            :default-sizes="{ previews: 48, report: 52 }"
          >
            <template #previews>
              <SplitPanes
                v-model="panes.sizes.previews"
                direction="horizontal"
                :default-sizes="{ flat: 33, solid: 34, glow: 33 }"
              >
                <template #flat><FlatPane /></template>
                <template #solid><SolidPane /></template>
                <template #glow><GlowPane /></template>
              </SplitPanes>
            </template>
            <template #report><LowerTabs :inert="panes.maximized !== null" /></template>
          </SplitPanes>
        </template>
      </SplitPanes>
      <PlayScreen />
    </main>
    <StatusBar />
    <UnsavedChangesDialog />
    <ShortcutsDialog />
    <DropHint />
    <ToastStack />
  </div>
</template>

<style scoped>
.studio {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  min-width: 960px;
  height: 100%;
}
/* The containing block of a maximized preview. */
main {
  position: relative;
  border-block: 1px solid var(--line);
}
</style>
