<script setup lang="ts">
import { usePanesStore } from '../../stores/window/panes';
import ModalDialog from '../../ui/ModalDialog.vue';
import { PLAY_CONTROLS } from '../play/controls';

const isMac = navigator.userAgent.includes('Mac');
/** Browsers reserve these shortcuts. */
const DESKTOP_SHORTCUTS = {
  'New world': 'Mod+N',
  'Open a file': 'Mod+O',
  'Import into the library': 'Mod+Shift+O',
  'Copy the link': 'Mod+Shift+C',
  'Bytes, source': 'Mod+1, Mod+2',
};
const SHORTCUT_GROUPS = {
  Anywhere: {
    ...(window.desktop && DESKTOP_SHORTCUTS),
    Save: 'Mod+S',
    'Save a copy as a file': 'Mod+Shift+S',
    'Undo, redo': 'Mod+Z, Mod+Shift+Z',
    'Open a copied message': 'Mod+V, outside a box',
  },
  Library: {
    Rename: 'F2',
    'Move to the trash': 'Delete',
  },
  Editors: {
    Complete: 'Ctrl+Space',
    'Fix a notice': 'Mod+.',
    Find: 'Mod+F',
    'Let Tab leave the source': isMac ? 'Ctrl+Shift+M' : 'Ctrl+M',
  },
  Previews: {
    'Turn the solid, pan it': 'Arrows, Shift+arrows',
    'Pan a flat view or the glow': 'Arrows',
    'Zoom in, zoom out, reset': '+, −, Home',
    'Point at a cell, select its mark': 'W A S D, Enter',
    'Nudge a mark, further': 'Arrows, Shift+arrows',
    'Finish a path, give it up': 'Enter, Escape',
    'Delete a mark': 'Delete',
    'Play or pause the glow': 'Space',
  },
  Play: PLAY_CONTROLS,
};

const panes = usePanesStore();
const modifier = isMac ? '⌘' : 'Ctrl';
</script>

<template>
  <ModalDialog
    v-if="panes.isShortcutsDialogOpen"
    title="Keyboard shortcuts"
    description="Tab moves from one control to the next."
    :width="840"
    @close="panes.isShortcutsDialogOpen = false"
    ><div class="groups" tabindex="0" role="group" aria-label="Shortcuts">
      <div class="columns">
        <table v-for="(shortcuts, group) in SHORTCUT_GROUPS" :key="group">
          <caption class="muted">
            {{
              group
            }}
          </caption>
          <tbody>
            <tr v-for="(keys, action) in shortcuts" :key="action">
              <th scope="row">{{ action }}</th>
              <td>
                <kbd>{{ keys?.replaceAll('Mod', modifier) }}</kbd>
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </div></ModalDialog
  >
</template>

<style scoped>
.groups {
  overflow: auto;
}
.columns {
  columns: 360px;
  column-gap: 32px;
}
table {
  break-inside: avoid;
}
caption {
  padding: 8px 0 2px;
  font-weight: 600;
  text-align: left;
}
kbd {
  font: 11px var(--mono);
}
</style>
