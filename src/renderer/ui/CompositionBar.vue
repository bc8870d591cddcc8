<script setup lang="ts">
defineProps<{ shares: readonly number[]; materials: readonly { name: string; colour: string }[] }>();
</script>

<template>
  <span class="bar" aria-hidden="true">
    <span
      v-for="(percentage, material) in shares"
      :key="material"
      :style="{ width: `${percentage}%`, background: materials[material].colour }"
      :title="`${materials[material].name} ${percentage.toFixed(2)}%`"
    />
  </span>
</template>

<style scoped>
.bar {
  display: flex;
  height: 8px;
  overflow: hidden;
  border-radius: 2px;
}
</style>
