// The HTML template tag and the page template of both reports. Styles and scripts are inlined.
import { html as honoHtml, raw } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';
import DRIFT_STYLE from './drift.css?raw';
import ZOOM_SCRIPT from './linked-zoom.ts?script';

export { DRIFT_STYLE };

export type Html = HtmlEscapedString;

/** Escapes interpolated values. The cast removes the promise overload, because no caller interpolates a promise. */
export const html = honoHtml as (strings: TemplateStringsArray, ...values: unknown[]) => Html;

/** Identifies a report.html that a batch may replace. */
export const PAGE_PREFIX = '<!doctype html><meta charset="utf-8"><meta name="generator" content="Ninety">';

const PAGE_STYLE = `
:root { color-scheme: light dark; font: 14px/1.5 system-ui, sans-serif; --text: light-dark(#1c2028, #e2e5ea);
  --muted: light-dark(#565d6b, #a0a7b4); --line: light-dark(#dadde3, #2b2f37); --stage: light-dark(#e9ebef, #101215);
  --good: light-dark(#1c7a45, #6fcf97); --warning: light-dark(#8a5800, #e8b54d); --danger: light-dark(#c42f2f, #ff7a7a);
  color: var(--text); background: light-dark(#fdfdfe, #1a1d22) }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem }
.file { display: inline-block; width: 13rem; margin: 0 .7rem 1rem 0; vertical-align: top; overflow-wrap: anywhere }
.file img { width: 100%; image-rendering: pixelated }`;

export function* renderPage(title: string, sections: Iterable<Html | false>): Generator<string> {
  yield `${PAGE_PREFIX}<html lang="en"><meta name="viewport" content="width=device-width">`;
  yield String(
    html`<title>${title}</title>${raw(`<style>${PAGE_STYLE}\n${DRIFT_STYLE}</style><main>`)}
      <h1>${title}</h1>`,
  );
  for (const section of sections) if (section) yield `${String(section)}\n`;
  yield `</main><script type="module">${ZOOM_SCRIPT}syncZoom(document.body);</script>\n`;
}
