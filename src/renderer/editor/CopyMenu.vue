<script setup lang="ts">
import { Copy } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui';
import { useDocumentStore } from '../stores/document/document';
import IconButton from '../ui/IconButton.vue';
import { copyMessageAs, COPY_FORMATS } from '../stores/window/clipboard';

const document = useDocumentStore();
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child>
      <IconButton
        label="Copy as"
        :icon="Copy"
        :disabled="!!document.hexError || document.bytes.length === 0"
      />
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="menu" align="end">
        <DropdownMenuItem v-for="(_, form) in COPY_FORMATS" :key="form" @select="copyMessageAs(form)"
          >Copy as {{ form }}</DropdownMenuItem
        >
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
