// Mutations of real samples. An input is a sample and a short list of edits, so that a failure shrinks to its cause.
import CRC32 from 'crc-32';
import * as fc from 'fast-check';
import { parseTree } from 'jsonc-parser';

/** Tokens that the parsers treat specially, and characters that other programs insert into text. */
export const TOKENS = [
  ...' \t\n\r"\'`\\/*{}[]():,;.=+-_%#?&|<>0xXCcbe',
  ...[
    '\r\n',
    '\n\n',
    ' \n',
    '\0',
    '\ufeff',
    '\u00a0',
    '\u00ad',
    '\u200b',
    '\u2028',
    '\ud800',
    '😀',
    'İ',
    '“',
    '”',
  ],
  ...[
    '0x',
    '\\x',
    '//',
    '/*',
    '*/',
    '/**/',
    '// c\n',
    '\\u',
    '\\ud800',
    '%2f',
    '%3D',
    '%2B',
    '%',
    "b'",
    'C7 ',
    '/x',
    '/xw',
    '&x=',
  ],
  ...[
    'ninety://',
    'ninety://world/',
    'ninety://glow/',
    'x://',
    '*\n',
    '00000000: ',
    '00000010  ',
    '005f5550: ',
    'ffffffff',
  ],
  ...['"stages"', '"formatVersion"', '"ninety-world"', '0,', '{},', '"a":0,', '1e999', '-0'],
];

const JSON_VALUES = [
  ...[
    'null',
    'true',
    '0',
    '-0',
    '-1',
    '0.5',
    '6',
    '7',
    '255',
    '256',
    '4294967296',
    '1e999',
    '-1e999',
    '1e-999',
    '9007199254740993',
  ],
  ...[
    '""',
    '" "',
    '"0"',
    '"__proto__"',
    '"constructor"',
    '"toString"',
    '"\\ud800"',
    '"\\u0000"',
    '"a+b"',
    '"water+sand"',
    '"İ"',
  ],
  ...[
    '"dot"',
    '"path"',
    '"0xC5"',
    '"0xC6"',
    '"xw"',
    '"x"',
    '"derived"',
    '"2020-02-30T00:00:00Z"',
    `"${'long '.repeat(60)}"`,
  ],
  ...[
    '[]',
    '{}',
    '[[]]',
    '[null]',
    '[0,0]',
    '{"__proto__":{"polluted":1}}',
    '{"length":6}',
    '{"toString":0}',
  ],
  ...[64, 65].map((depth) => '['.repeat(depth) + ']'.repeat(depth)),
];

const arbitraryFraction = fc.noBias(fc.nat(9999)).map((number) => number / 10_000);
const arbitraryLength = fc.oneof(fc.nat(3), fc.nat(40));
const pickItem = (list, position) => list[Math.floor(position * list.length)];

/** Most formats are detected by their start and end, so each end gets a tenth of the edits. */
const getEditIndex = ({ length }, position) =>
  Math.round(Math.min(1, Math.max(0, 1.25 * position - 0.125)) * length);

function spliceSequence(sequence, position, removed, added) {
  const from = getEditIndex(sequence, position);
  return sequence.slice(0, from).concat(added(from), sequence.slice(from + removed));
}

/** Generates edits of a string or an array. `piece` generates the inserted content. */
function createSequenceEdit(piece) {
  return fc.oneof(
    {
      weight: 4,
      arbitrary: fc.tuple(arbitraryFraction, fc.nat(1), piece).map(
        ([position, removed, added]) =>
          (original) =>
            spliceSequence(original, position, removed, () => added),
      ),
    },
    fc.tuple(arbitraryFraction, arbitraryLength).map(
      ([position, length]) =>
        (original) =>
          spliceSequence(original, position, length, () => original.slice(0, 0)),
    ),
    fc.tuple(arbitraryFraction, arbitraryLength).map(
      ([position, length]) =>
        (original) =>
          spliceSequence(original, position, 0, (from) => original.slice(from, from + length)),
    ),
    arbitraryFraction.map(
      (position) => (original) => spliceSequence(original, position, Infinity, () => original.slice(0, 0)),
    ),
  );
}

function listNodes(node) {
  return node ? [node, ...(node.children ?? []).flatMap(listNodes)] : [];
}

/** Replaces a key, a value or a pair, so that the text is mostly still JSON and the edit gets past the syntax. */
const jsonEdit = fc
  .tuple(
    arbitraryFraction,
    arbitraryFraction,
    fc.constantFrom('extreme', 'extreme', 'copied', 'duplicated', 'deleted', 'scaled', 'comment'),
  )
  .map(([position, otherPosition, kind]) => (text) => {
    const nodes = listNodes(parseTree(text));
    const [node, donor] = [
      pickItem(nodes, position),
      pickItem(
        nodes.filter(({ type }) => type !== 'property'),
        otherPosition,
      ),
    ];
    if (!node) return text;
    const getNodeText = ({ offset, length }) => text.slice(offset, offset + length);
    const rest = text.slice(node.offset + node.length);
    const replacement = {
      extreme: pickItem(JSON_VALUES, otherPosition),
      copied: getNodeText(donor),
      duplicated: `${getNodeText(node)},${getNodeText(node)}`,
      deleted: '',
      scaled: node.type === 'number' ? String(node.value * 2 * otherPosition) : getNodeText(node),
      comment:
        pickItem(['/* , */', '// ]\n', '\n\n// }\n\n', '\r\n'], otherPosition) +
        getNodeText(node) +
        pickItem(['', '/*//*/', '//,\n'], position),
    }[kind];
    return text.slice(0, node.offset) + replacement + (kind === 'deleted' ? rest.replace(/^\s*,/, '') : rest);
  });

function applyEdits(samples, edit) {
  return fc
    .tuple(samples, fc.array(edit, { maxLength: 4 }))
    .map(([sample, edits]) => edits.reduce((input, apply) => apply(input), sample));
}

const textEdit = createSequenceEdit(
  fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...TOKENS) }, fc.string({ unit: 'binary', maxLength: 3 })),
);
const byte = fc.oneof(
  fc.noBias(fc.nat(255)),
  fc.constantFrom(0, 1, 0x3f, 0x40, 0x7f, 0x80, 0xc5, 0xc6, 0xc7, 0xff),
);

export const mutateText = (samples) => applyEdits(samples, textEdit);
export const mutateJson = (samples) =>
  applyEdits(samples, fc.oneof({ weight: 6, arbitrary: jsonEdit }, textEdit));
export const mutateBytes = (samples) =>
  applyEdits(
    samples.map((bytes) => [...bytes]),
    createSequenceEdit(fc.array(byte, { minLength: 1, maxLength: 4 })),
  ).map((bytes) => Uint8Array.from(bytes));

/** Recomputes a PNG's chunk CRCs, so that a mutation passes the checksum test. */
export function repairPngChecksums(bytes) {
  const file = Buffer.from(bytes);
  for (let offset = 8; file.toString('latin1', 1, 4) === 'PNG' && offset + 12 <= file.length;) {
    const end = offset + 8 + file.readUint32BE(offset);
    if (end + 4 <= file.length) file.writeInt32BE(CRC32.buf(file.subarray(offset + 4, end)), end);
    offset = end + 4;
  }
  return new Uint8Array(file);
}

/** Generates templates with one repeated part, which can make a regular expression or a nested loop quadratic. */
export function createRepetitionArbitrary(inputs) {
  const unit = fc.oneof(fc.constantFrom(...TOKENS), fc.integer({ min: 1, max: 40 }));
  return fc.tuple(inputs, arbitraryFraction, unit).map(([input, position, run]) => {
    const text = typeof input === 'string' ? input : Buffer.from(input).toString('latin1');
    const [before, after] = [
      text.slice(0, getEditIndex(text, position)),
      text.slice(getEditIndex(text, position)),
    ];
    return {
      before,
      run: typeof run === 'string' ? run : after.slice(0, run) || ' ',
      after,
      binary: text !== input,
    };
  });
}

export function repeatToLength({ before, run, after, binary }, length) {
  const text = before + run.repeat(Math.ceil(length / run.length)) + after;
  return binary ? new Uint8Array(Buffer.from(text, 'latin1')) : text;
}
