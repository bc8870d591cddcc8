import 'monaco-editor/languages/definitions/wgsl/register';
import { type Ref, watch } from 'vue';
import { bindEditor } from './bound-editor';

/** A read-only view of WGSL. */
export function mountShaderEditor(container: HTMLElement, code: Readonly<Ref<string>>): void {
  const options = {
    ariaLabel: 'The glow’s shader',
    readOnly: true,
    lineNumbersMinChars: 3,
    lineDecorationsWidth: 10,
  };
  const { setText } = bindEditor(container, 'wgsl', options, {
    onInput: () => undefined,
    onCursorMove: () => undefined,
  });
  watch(code, setText, { immediate: true });
}
