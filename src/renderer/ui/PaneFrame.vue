<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <section class="pane" :aria-label="title">
    <header>
      <h2>{{ title }}</h2>
      <slot name="beside-title" />
      <span class="tools"><slot name="tools" /></span>
    </header>
    <slot />
  </section>
</template>

<style scoped>
.pane {
  display: flex;
  flex-direction: column;
  height: 100%;
  min-width: 0;
  background: var(--panel);
}
header,
.tools {
  display: flex;
  align-items: center;
  gap: 6px;
  white-space: nowrap;
}
header {
  flex: none;
  height: 31px;
  padding: 0 4px 0 10px;
  border-bottom: 1px solid var(--line);
}
h2 {
  font-weight: 600;
}
.tools {
  min-width: 0;
  margin-left: auto;
}
</style>
