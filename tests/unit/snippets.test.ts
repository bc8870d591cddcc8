import { expect, it } from 'vitest';
import { createSourceSchema } from '#core/sender/source/schema';

it.each([
  ['lave émeraude', 'lave émeraude'],
  ['${1:water}', 1],
  ['$CLIPBOARD', 1],
  ['^0, "kind": "path"', 1],
  ['back\\slash', 1],
])('the material %s goes into an editor’s snippet as %s', (name, expected) => {
  const stage = createSourceSchema(['air', name, 'sand', 'soil', 'rock', 'ore']).properties.stages.items;
  const snippets = stage.properties.marks.items.defaultSnippets;
  expect(snippets.map(({ body }) => body.material)).toEqual([expected, expected]);
});
