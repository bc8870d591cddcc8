<script setup lang="ts">
import type { Message } from '#core/message/model';
import { SOURCE_KEY_HELP } from '#core/sender/source/schema';
import { useDocumentStore } from '../../stores/document/document';
import { useSelectionStore } from '../../stores/document/selection';
import AffinityGraph from './AffinityGraph.vue';
import HeightChart from './HeightChart.vue';
import SettlingKnobs from './SettlingKnobs.vue';
import StageStrip from './StageStrip.vue';
import StrengthKnobs from './StrengthKnobs.vue';

defineProps<{ message: Message }>();
const document = useDocumentStore();
const selection = useSelectionStore();
</script>

<template>
  <StageStrip :message="message" />
  <div class="knobs">
    <div>
      <h3 :title="SOURCE_KEY_HELP.abundance">Abundance</h3>
      <StrengthKnobs :message="message" group="abundance" />
    </div>
    <div>
      <h3 :title="SOURCE_KEY_HELP.gravity">Gravity <span class="muted">sinks or rises</span></h3>
      <StrengthKnobs :message="message" group="gravity" />
    </div>
    <div>
      <h3>Favoured at each height</h3>
      <HeightChart :stage="message.stages[selection.stage]" :vocabulary="document.vocabulary" />
    </div>
    <div class="affinity">
      <h3 :title="SOURCE_KEY_HELP.affinity">Affinity <span class="muted">repels or attracts</span></h3>
      <StrengthKnobs :message="message" group="affinity" />
    </div>
    <div>
      <h3>What touches</h3>
      <AffinityGraph :affinity="message.stages[selection.stage].affinity" :vocabulary="document.vocabulary" />
    </div>
    <div>
      <h3 :title="`${SOURCE_KEY_HELP.grain}\n${SOURCE_KEY_HELP.budget}`">Settling</h3>
      <SettlingKnobs :message="message" />
    </div>
  </div>
</template>

<style scoped>
.knobs {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(max(215px, 30%), 1fr));
  gap: 6px 18px;
}
h3 {
  padding-left: 4px;
  font-weight: 600;
}
h3 span {
  margin-left: 4px;
  font-size: 11px;
  font-weight: 400;
}
.affinity {
  --label-width: 76px;
}
</style>
