// Monaco is the largest part of the bundle, so this module is imported after the first paint.
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/register.all';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';

export const HEX_LANGUAGE = 'ninety-hex';

self.MonacoEnvironment = {
  getWorker: (_, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
};
monaco.languages.register({ id: HEX_LANGUAGE });

// The desktop app's menu receives only the keys that the page leaves unhandled. Both commands stay in the context menu.
if (window.desktop) {
  const { KeyCode, KeyMod } = monaco;
  monaco.editor.addKeybindingRules([
    { keybinding: KeyCode.F1, command: '-editor.action.quickCommand' },
    { keybinding: KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.KeyO, command: '-editor.action.quickOutline' },
  ]);
}

const TOKEN_COLOURS = {
  'string.key.json': '--blue',
  'string.value.json': '--orange',
  keyword: '--blue',
  'variable.predefined': '--teal',
  number: '--green',
  comment: '--faint',
};

/** Monaco does not support CSS variables, so its theme is redefined from the page's on each change. */
export function applyPageTheme(isDark: boolean): void {
  const style = getComputedStyle(document.documentElement);
  const getColour = (name: string): string =>
    style.getPropertyValue(name).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  monaco.editor.defineTheme('studio', {
    base: isDark ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(TOKEN_COLOURS).map(([token, name]) => ({
      token,
      foreground: getColour(name).slice(1),
    })),
    colors: {
      'editor.background': getColour('--panel'),
      'editor.foreground': getColour('--text'),
      'editorLineNumber.foreground': getColour('--faint'),
      'editorLineNumber.activeForeground': getColour('--text'),
      'editorHoverWidget.background': getColour('--raised'),
      'editorHoverWidget.border': getColour('--line'),
    },
  });
  monaco.editor.setTheme('studio');
}

export { jsonDefaults, monaco };
