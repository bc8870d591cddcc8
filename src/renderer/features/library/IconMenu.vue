<script setup lang="ts">
import { DropdownMenuContent, DropdownMenuPortal, DropdownMenuRoot, DropdownMenuTrigger } from 'reka-ui';
import type { Component } from 'vue';
import IconButton from '../../ui/IconButton.vue';

defineProps<{ label: string; icon: Component }>();
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child><IconButton :label="label" :icon="icon" /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="menu library-menu" align="start" :side-offset="4"
        ><slot
      /></DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
