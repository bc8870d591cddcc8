import './jitless';
import './ui/theme.css';
import './ui/controls.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import App from './App.vue';
import { persistLayout } from './stores/window/panes';

const app = createApp(App).use(createPinia());
// Restored before mounting, so that the panes do not resize after the first paint.
void persistLayout().then(() => app.mount('#studio'));
