// The most expensive known inputs, at any length. Most once took quadratic time, or memory far beyond their size.
import { readFileSync } from 'node:fs';
import { getVectorText } from '../messages';

const WORLD = readFileSync('tests/fixtures/world-v1.json', 'utf8');
const SOURCE = readFileSync('examples/reef.jsonc', 'utf8');
const RECIPE = '"format": "ninety-recipe", "formatVersion": 1';
const splitAfter = (text, marker, run) => {
  const offset = text.indexOf(marker) + marker.length;
  return { before: text.slice(0, offset), run, after: text.slice(offset) };
};

/** Each entry is a fuzz target and the template for `repeatToLength`. */
export const PATHOLOGICAL_INPUTS = {
  'spaces inside a paste': ['pastes', { before: 'xq', run: ' ', after: 'A!' }],
  'spaces inside a link': ['links', { before: 'ninety://world/x', run: '\t', after: 'A' }],
  'one-letter words': ['pastes', { before: 'x', run: 'A ', after: '' }],
  'plain base64 digits': ['pastes', { before: 'x', run: '+/', after: '' }],
  'quotes before a paste': ['pastes', { before: '', run: '"', after: getVectorText('valley') }],
  'unterminated hex': ['pastes', { before: 'C7', run: '00', after: '' }],
  'lines before an error': ['pastes', { before: 'C7', run: '\n', after: '!' }],
  'stars in a dump': ['pastes', { before: '00000000: c7\n', run: '*\n', after: '' }],
  'rows of a dump': ['pastes', { before: '', run: 'abcd: 00 00\n', after: '' }],
  'short lists': ['pastes', { before: 'a ', run: '[199, 1] ', after: '' }],
  'an unterminated list': ['pastes', { before: '[199', run: ', 199', after: '' }],
  'unterminated escapes': ['pastes', { before: 'b"', run: '\\xc7', after: '' }],
  'short strings': ['pastes', { before: 'a ', run: '"\\xc7",', after: '' }],
  'hex inside words': ['pastes', { before: 'see ', run: 'c7', after: 'g' }],
  'comments in a list': ['pastes', { before: '[199,', run: '/*', after: '' }],
  'mail quotes': ['links', { before: 'ninety://world/x', run: '\n> AA', after: '' }],
  'mentions of a link': ['links', { before: '', run: 'ninety://world/xAAA ', after: '' }],
  'typos in source': ['source', { before: '{', run: '“a', after: '' }],
  'pieces of a link': ['links', { before: 'ninety://world', run: '/x', after: '' }],
  'escapes in a link': ['links', { before: 'ninety://world/x', run: '%2f', after: '' }],
  'numbers in source': ['source', splitAfter(SOURCE, '"stages": [', '0,')],
  'keys in source': ['source', splitAfter(SOURCE, '"stages": [', '{"a":0},')],
  'a long key in source': ['source', { before: '{"', run: 'k', after: '": 0}' }],
  'escapes in a key': ['source', { before: '{"', run: '\\n', after: '": 0}' }],
  'signs in a pair': ['source', { before: '{"stages": [{"affinity": {"', run: '+', after: '": 0}}]}' }],
  'lines of comments in source': ['source', splitAfter(SOURCE, '"stages": [', '\n/**/')],
  'spaces in source': ['source', splitAfter(SOURCE, '"stages": [', ' ')],
  'empty revisions': ['worlds', splitAfter(WORLD, '"revisions": [', '{},')],
  'numbers as tags': ['worlds', splitAfter(WORLD, '"tags": [', '0,')],
  'a long saved message': ['worlds', splitAfter(WORLD, '"message": "', 'AAAA')],
  'nameless materials': [
    'vocabularies',
    { before: '[', run: '{"name":"","colour":"","opacity":9,"liquid":true,"block":""},', after: '{}]' },
  ],
  'empty worlds in a recipe': ['recipes', { before: `{${RECIPE}, "worlds": [`, run: '{},', after: '{}]}' }],
  'nameless worlds in a recipe': [
    'recipes',
    { before: `{${RECIPE}, "worlds": [`, run: '{"name":"","message":""},', after: '{}]}' },
  ],
  'sizes in a recipe': [
    'recipes',
    {
      before: `{${RECIPE}, "worlds": [{"name": "a", "message": "${getVectorText('valley')}"}], "flat": [`,
      run: '8,',
      after: '8]}',
    },
  ],
  'labels in a map': ['links', { before: '{"tilesets": ', run: '"Ninety message": "\\', after: '' }],
  'empty materials': ['vocabularies', { before: '[', run: '{},', after: '{}]' }],
};
