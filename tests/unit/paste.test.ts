import { readdirSync, readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseJson } from '#core/input/json';
import { decodeMessage } from '#core/message/decode';
import { parsePastedText, parseReplacementPaste } from '#core/message/paste/parse';
import { openFile } from '#core/world/open-input';
import { createMessageArbitrary, getVectorBytes, getVectorText, unwrapResult } from '../support/messages';

const readFixture = (name) => readFileSync(`tests/fixtures/${name}`, 'utf8');
const createEncoder = (encoding) => (bytes) => Buffer.from(bytes).toString(encoding);
const toBase64url = createEncoder('base64url');
const toBase64 = createEncoder('base64');
const toHex = createEncoder('hex');
const toHexPairs = (bytes) => toHex(bytes).match(/../g);

/** Its base64url begins and ends with underscores, and its bytes include characters that print. */
const SAMPLE_TEXT = 'x__7__4BANjYAQDYCgAA_vYAAAAAAAAA5QwCXyNBAATNgAa4__XCKQXBsz__';
const SAMPLE = new Uint8Array(Buffer.from(SAMPLE_TEXT, 'base64url'));
const formatLink = (bytes) => `ninety://world/${toBase64url(bytes)}`;
const LINK = formatLink(SAMPLE);
const toSignedBytes = (bytes) => [...Int8Array.from(bytes)];
const splitRows = (bytes) =>
  Array.from({ length: Math.ceil(bytes.length / 16) }, (_, row) => bytes.slice(16 * row, 16 * row + 16));
const formatCharacters = (bytes) => String.fromCharCode(...bytes).replace(/[^ -~]/g, '.');
const formatOffset = (row, width) => (16 * row).toString(16).padStart(width, '0');
const formatPythonBytes = (bytes) =>
  Array.from(bytes, (byte) => {
    const character = String.fromCharCode(byte);
    if (/['\\]/.test(character)) return `\\${character}`;
    return byte >= 32 && byte < 127 ? character : `\\x${toHexPairs([byte])[0]}`;
  }).join('');

const FORMS = {
  'words on both sides': (bytes) => `Łukasz, 10:42: try ${formatLink(bytes)} and tell me what you think!`,
  'bare base64url among words': (bytes) =>
    `my xylophone world is ${toBase64url(bytes)}, see you at 199 Main St`,
  'a Slack link': (bytes) => `<${formatLink(bytes)}|my hills>`,
  'a Discord spoiler': (bytes) => `||${formatLink(bytes).replaceAll('_', '\\_')}||`,
  'Markdown emphasis': (bytes) => `so _${formatLink(bytes)}_ it is`,
  'a shortened label': (bytes) => `[${formatLink(bytes).slice(0, 40)}…](${formatLink(bytes)})`,
  'HTML mail': (bytes) =>
    `<p>Hi</p>\n<a href="${formatLink(bytes)}">${formatLink(bytes).replace(/.{30}/g, '$&<wbr>')}</a>`,
  'quoted-printable mail': (bytes) =>
    `Please have a look at this one: ${formatLink(bytes)}`.replace(/.{75}/g, '$&=\r\n'),
  'mail quoted twice': (bytes) =>
    `Ann wrote:\n> > ${formatLink(bytes).replace(/.{24}(?=.)/g, '$&\n> > ')}\n> > Thanks\n`,
  'a redirect inside a safe link': (bytes) =>
    `https://safelinks.example/?url=${encodeURIComponent(`https://r.example/?q=${encodeURIComponent(formatLink(bytes))}`)}&amp;data=05%7C02&reserved=0`,
  'a PEM block': (bytes) =>
    `-----BEGIN CERTIFICATE-----\r\n${toBase64(bytes).replace(/.{64}(?=.)/g, '$&\r\n')}\r\n-----END CERTIFICATE-----`,
  'hex among words': (bytes) => `The bytes are ${toHexPairs(bytes).join(' ')}, I think.`,
  'a dump whose spaces were collapsed': (bytes) =>
    splitRows(bytes)
      .map((row, index) => `${formatOffset(index, 4)}\t${toHexPairs(row).join(' ')} ${formatCharacters(row)}`)
      .join('\n'),
  'a debugger’s dump': (bytes) =>
    `(gdb) x/99ub m\n${splitRows(bytes)
      .map((row, index) => `0x7ffe${formatOffset(index + 5, 8)} <m+${16 * index}>:\t${row.join('\t')}`)
      .join('\n')}\n(gdb)`,
  'Go’s list': (bytes) => `[${bytes.join(' ')}]`,
  'one number on each line': (bytes) => `PS> $bytes\r\n${bytes.join('\r\n')}\r\n`,
  'Java’s casts': (bytes) => `byte[] m = new byte[] { (byte) 0x${toHexPairs(bytes).join(', (byte) 0x')} };`,
  'signed bytes': (bytes) => `[${toSignedBytes(bytes).join(', ')}]`,
  'C#’s dashes': (bytes) => toHexPairs(bytes).join('-').toUpperCase(),
  'hex and decimal mixed': (bytes) =>
    `[${Array.from(bytes, (byte, index) => (index % 2 ? byte : `0x${byte.toString(16)}`))}]`,
  'Node’s typed array': (bytes) => inspect(bytes, { maxArrayLength: null }),
  'a Python bytes literal': (bytes) => `b'${formatPythonBytes(bytes)}'`,
  'a Python bytearray': (bytes) => `>>> m\nbytearray(b'${formatPythonBytes(bytes)}')`,
  base64url: toBase64url,
  'padded base64': toBase64,
  'base64 wrapped with CRLF': (bytes) => toBase64(bytes).replace(/.{20}/g, '$&\r\n'),
  'quoted, with a comma': (bytes) => `  "${toBase64url(bytes)}",\n`,
  'curly quotes': (bytes) => `“${toBase64url(bytes)}”`,
  'a Python bytes literal of base64': (bytes) => `b'${toBase64(bytes)}'`,
  'a BOM': (bytes) => `\ufeff${toBase64url(bytes)}\r\n`,
  'zero-width spaces': (bytes) => toBase64url(bytes).replace(/.{9}/g, '$&\u200b'),
  'a world link': (bytes) => `ninety://world/${toBase64url(bytes)}`,
  'a link in angle brackets': (bytes) => `<ninety://world/${toBase64url(bytes)}/>`,
  'a link with words after it': (bytes) => `ninety://world/${toBase64url(bytes)} thanks`,
  'a query': (bytes) => `https://example.org/x/view?lang=en&m=${encodeURIComponent(toBase64(bytes))}&z=2`,
  'a fragment': (bytes) => `https://example.org/#${toBase64(bytes)}`,
  'bare hex': toHex,
  'spaced upper-case hex': (bytes) => toHexPairs(bytes).join(' ').toUpperCase(),
  'hex with colons': (bytes) => toHexPairs(bytes).join(':'),
  'a C array': (bytes) => `{ ${Array.from(bytes, (byte) => `0x${byte.toString(16)}`).join(', ')} };`,
  'a JavaScript array': (bytes) => `[0x${toHexPairs(bytes).join(',0x')}]`,
  escapes: (bytes) => `"\\x${toHexPairs(bytes).join('\\x')}"`,
};

describe('pasted text', () => {
  it.each(Object.entries(FORMS))('reads %s', async (_, formatMessage) => {
    const expectRoundTrip = (bytes) =>
      void expect(unwrapResult(parsePastedText(formatMessage(bytes)))).toEqual(bytes);
    await fc.assert(fc.property(createMessageArbitrary(), expectRoundTrip), { seed: 90, numRuns: 40 });
  });

  it.each(['valley.xxd.txt', 'valley.hexdump.txt'])('reads %s', (name) => {
    expect(unwrapResult(parsePastedText(readFixture(name)))).toEqual(getVectorBytes('valley'));
    expect(unwrapResult(parsePastedText(readFixture(name).replaceAll('\n', '\r\n')))).toEqual(
      getVectorBytes('valley'),
    );
  });

  it.each(readdirSync('tests/fixtures/paste'))('reads the output of %s', async (name) => {
    const text = readFixture(`paste/${name}`);
    for (const variant of [
      text,
      text.replaceAll('\n', '\r\n'),
      `Here it is:\n\`\`\`\n${text}\n\`\`\`\nThanks`,
    ])
      expect(unwrapResult(await openFile(Buffer.from(variant), { names: [] })).bytes).toEqual(SAMPLE);
  });

  // Decimal numbers without a closing bracket are excluded: a prefix that ends inside the last one is a valid list.
  const delimitedForms = Object.entries(FORMS).filter(([name]) => !/debugger|each line/.test(name));
  it.each(delimitedForms)('never reads a prefix of %s as another message', (_, formatMessage) => {
    const text = formatMessage(SAMPLE);
    for (let length = 0; length < text.length; length++) {
      const parsed = parsePastedText(text.slice(0, length));
      if (parsed.ok && decodeMessage(parsed.value).ok)
        expect(parsed.value, text.slice(0, length)).toEqual(SAMPLE);
    }
  });

  it.each(['', '…', '...', '… see you'])(
    'reports a link that is cut anywhere and ends in %j as truncated',
    (end) => {
      for (let length = 2; length < SAMPLE_TEXT.length; length++) {
        const bytes = unwrapResult(
          parsePastedText(`Try ninety://world/${SAMPLE_TEXT.slice(0, length)}${end}`),
        );
        expect(decodeMessage(bytes).error).toMatchObject({
          code: 'truncated',
          offset: Math.floor((length * 3) / 4),
        });
      }
    },
  );

  it('replaces the hex editor’s message with truncated hex, but not with a short run or an excerpt', () => {
    const hex = toHexPairs(SAMPLE).join(' ');
    for (const end of ['', ' F', '…'])
      expect(parseReplacementPaste(hex.slice(0, 59) + end, getVectorBytes('valley'))).toEqual(
        SAMPLE.slice(0, 20),
      );
    expect(parseReplacementPaste('C7 00', SAMPLE)).toBeNull();
    expect(parseReplacementPaste(hex.slice(0, 59), Uint8Array.of(0xc7, 0, ...SAMPLE))).toBeNull();
  });

  it('expands the repeated rows that hexdump omits', () => {
    expect([...unwrapResult(parsePastedText(readFixture('repeats.hexdump.txt')))]).toEqual([
      0xc7,
      0,
      0,
      0,
      1,
      4,
      ...Array(84).fill(0),
    ]);
  });

  it('lets the decoder report where a message is truncated', () => {
    expect(
      decodeMessage(unwrapResult(parsePastedText(getVectorText('valley').slice(0, 50)))).error,
    ).toMatchObject({
      code: 'truncated',
      offset: 37,
    });
  });

  it.each([
    ['C7 00\n0G 11', 'bad-hex', 'Line 2, column 2: “G” is not a hex digit.'],
    ['C7 0 11', 'bad-hex', 'Line 1, column 4: a byte needs two hex digits'],
    ['7 C0 FF', 'bad-hex', 'Line 1, column 1: a byte needs two hex digits'],
    ['x8D_7i*A', 'bad-text', 'Line 1, column 7: “*” is not base64url or hex.'],
    [`${SAMPLE_TEXT}A`, 'bad-text', 'ends inside a byte'],
    ['Good morning, all', 'bad-text', 'holds no message'],
    [`See ninety://world/${SAMPLE_TEXT.slice(0, -6)}\nThanks`, 'bad-text', '“Thanks” is either a word'],
    [
      `See ninety://world/${SAMPLE_TEXT.replace('__4', '—4').replace('x__7', 'x__7AAAAAAAA')}`,
      'bad-text',
      'contains “—”',
    ],
    [`[${SAMPLE.join(', ').replace('229', '329')}]`, 'bad-text', 'expected a byte value; got “329”'],
    [`${toHex(SAMPLE)}\n${toHex(getVectorBytes('hills'))}`, 'many-messages', '2 messages'],
    [
      `Old: ${LINK.slice(0, 50)}… New: ninety://world/${getVectorText('hills')}`,
      'many-messages',
      '2 messages',
    ],
    ['https://example.org/about', 'bad-link', 'No part of this link is a message.'],
    [
      `https://example.org/?a=${getVectorText('valley')}&b=${getVectorText('hills')}`,
      'bad-link',
      'holds 2 messages',
    ],
    [`${getVectorText('valley')}\n${getVectorText('hills')}\n`, 'many-messages', '2 messages'],
    [
      readFixture('valley.xxd.txt').replace(/^00000010.*\n/m, ''),
      'bad-dump',
      'Line 2, column 1: this line begins at byte 32',
    ],
  ])('reports the code and location of an error (%#)', (text, code, expectedMessage) => {
    expect(parsePastedText(text).error).toMatchObject({
      code,
      message: expect.stringContaining(expectedMessage),
    });
  });

  it('returns bytes or an error code for any text', async () => {
    const piece = fc.constantFrom(
      'x',
      'C7',
      '0x',
      '\\x',
      ' ',
      '\n',
      '://',
      'ninety',
      '/',
      '=',
      '%',
      '%2F',
      '"',
      '*',
      '00000000: ',
      '😀',
      'A',
    );
    const expectResult = (pieces) => {
      const parsed = parsePastedText(pieces.join(''));
      expect(parsed.ok ? parsed.value : parsed.error.code).toEqual(
        expect.any(parsed.ok ? Uint8Array : String),
      );
    };
    await fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), expectResult), {
      seed: 90,
      numRuns: 3000,
    });
  });
});

describe('files', () => {
  const openBytes = (bytes) => openFile(bytes, { names: [] });

  it('distinguishes raw bytes, text and saved worlds', async () => {
    const files = [
      getVectorBytes('valley'),
      Buffer.from(`\ufeff${getVectorText('valley')}\r\n`),
      readFileSync('tests/fixtures/world-v1.json'),
    ];
    for (const file of files)
      expect(unwrapResult(await openBytes(file)).bytes).toEqual(getVectorBytes('valley'));
  });

  it.each([
    [`\x1b[32m${getVectorText('valley')}\x1b[0m`, 'Line 1, column 1: U+001B begins a terminal colour code'],
    ['{\n  "seed": 1\0', 'Line 2, column 12: U+0000 is a control character'],
  ])('names a control character in text (%#)', async (text, expectedMessage) => {
    expect((await openBytes(Buffer.from(text))).error.message).toContain(expectedMessage);
  });

  it.each([
    ['[1, 2,\n]', 'a comma follows the last item'],
    ['// Note\n[]', 'cannot have comments'],
    ['[NaN]', 'unexpected “NaN”'],
    ['[{"opacity": 0,5}]', 'decimal comma'],
    ['\n', 'empty'],
  ])('names the cause of the JSON error in %j', (text, expectedMessage) => {
    expect(parseJson(text).error.message).toContain(expectedMessage);
  });

  it('rejects a file that is neither UTF-8 text nor a message', async () => {
    const { error } = await openBytes(Buffer.from(`\ufeff${getVectorText('valley')}`, 'utf16le'));
    expect(error).toMatchObject({
      code: 'unknown-version',
      message: expect.stringContaining('neither UTF-8 text'),
    });
  });
});
