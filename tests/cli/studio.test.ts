import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { runNinety, startStudio } from '../support/command';
import { listTraversalPaths, listStaticTraversalPaths } from '../support/path-traversal';
import { createTemporaryDirectory } from '../support/files';

const directory = createTemporaryDirectory(afterAll);
const studio = await startStudio(directory);
afterAll(studio.stop);
const { hostname, port, pathname: secret, origin } = new URL(studio.address);

const JSON_TYPE = { 'content-type': 'application/json' };

/** Not `fetch`, which normalizes paths and cannot override Host. */
async function sendRequest(path, { body = '', ...options } = {}) {
  const [response] = await once(request({ hostname, port, path, ...options }).end(body), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
const postJson = (path, value) =>
  sendRequest(secret + path, {
    method: 'POST',
    headers: JSON_TYPE,
    body: JSON.stringify(value),
  });

it('serves the studio on loopback, isolated and under a strict policy', async () => {
  const { status, headers } = await sendRequest(secret, { headers: { origin } });
  expect([hostname, status]).toEqual(['127.0.0.1', 200]);
  expect(headers).toMatchObject({
    'content-security-policy': expect.stringMatching(
      /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/,
    ),
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
    'referrer-policy': 'no-referrer',
  });
});

describe.each(['', 'api/library', 'api/layout'])('a request for /%s', (path) => {
  const [, secretToken] = secret.split('/');
  it.each([
    ['no secret', `/${path}`, {}],
    ['a wrong secret', `/${'A'.repeat(32)}/${path}`, {}],
    ['a part of the secret', `/${secretToken.slice(0, -1)}/${path}`, {}],
    ['more than the secret', `/${secretToken}A/${path}`, {}],
    ['the secret elsewhere', `/${path}?${secretToken}`, { cookie: secretToken, referer: studio.address }],
    ['a foreign Host', secret + path, { host: `example.org:${port}` }],
    ['a Host with the server’s as a prefix', secret + path, { host: `127.0.0.1.example.org:${port}` }],
    ['a foreign Origin', secret + path, { origin: 'https://example.org' }],
    ['another port’s Origin', secret + path, { origin: 'http://127.0.0.1:1' }],
    ['an opaque Origin', secret + path, { origin: 'null' }],
  ])('is refused with %s', async (_, address, headers) => {
    for (const method of ['GET', 'POST', 'PUT', 'OPTIONS']) {
      const response = await sendRequest(address, { method, headers });
      expect(response.status).toBe(403);
      expect(JSON.stringify(response)).not.toMatch(new RegExp(`${secretToken}|access-control`));
    }
  });
});

it('has a new secret at each launch', async () => {
  const other = await startStudio(directory);
  onTestFinished(other.stop);
  const { port: otherPort, pathname } = new URL(other.address);
  expect(pathname).toMatch(/^\/[\w-]{32}\/$/);
  expect((await sendRequest(secret, { port: otherPort })).status).toBe(403);
});

it.each(listStaticTraversalPaths('cli/ninety.js'))('does not serve %s', async (path) => {
  expect([400, 403, 404]).toContain((await sendRequest(secret + path)).status);
});

it('neither reads, replaces nor removes a world outside the library', async () => {
  const home = createTemporaryDirectory(onTestFinished);
  const outside = join(home, 'outside.json');
  const saved = readFileSync('tests/fixtures/world-v1.json', 'utf8');
  mkdirSync(join(home, 'library'));
  for (const path of [outside, join(home, 'library', 'inside.json')]) writeFileSync(path, saved);
  const other = await startStudio(home);
  onTestFinished(other.stop);
  const otherUrl = new URL(other.address);
  const callApi = async (method, path, value) => {
    const options = { port: otherUrl.port, method, headers: JSON_TYPE, body: value && JSON.stringify(value) };
    return (await sendRequest(`${otherUrl.pathname}api/library${path}`, options)).body;
  };

  const { hash, world } = JSON.parse(await callApi('GET', '/inside.json')).value;
  for (const path of [...listTraversalPaths('outside.json'), encodeURIComponent(outside)]) {
    expect(await callApi('GET', `/${path}`)).not.toContain(world.id);
    await callApi('DELETE', `/${path}`);
  }
  for (const file of ['../outside.json', '..\\outside.json', outside, '../../outside.json']) {
    await callApi('POST', '', {
      content: { ...world, name: 'Replaced' },
      origin: { file, hash },
      base: null,
    });
    for (const route of ['edit', 'duplicate', 'zip', 'trash/put', 'trash/restore', 'trash/delete'])
      expect(await callApi('POST', `/${route}`, { files: [file], name: 'Replaced' })).toMatch(
        /"code":"bad-path"/,
      );
  }
  expect(readFileSync(outside, 'utf8')).toBe(saved);
});

it('accesses only a batch’s own directory', async () => {
  const callApi = async (...request) => JSON.parse((await postJson(...request)).body);
  const { value } = await callApi('api/exports', { name: '../up' });
  const directoryRoute = `api/exports/folders/${value.id}`;
  const putBody = async (path) =>
    JSON.parse((await sendRequest(secret + path, { method: 'PUT', body: 'cells' })).body);
  const BAD_PATH = { error: { code: 'bad-path' } };
  expect(await putBody(`${directoryRoute}/staged/..%2Fout.raw/first`)).toMatchObject(BAD_PATH);
  expect(await putBody('api/exports/folders/guess/staged/out.raw/first')).toMatchObject({
    error: { code: 'no-folder' },
  });
  expect(await putBody(`${directoryRoute}/staged/in.raw/first`)).toEqual({ ok: true });
  expect(await callApi(`${directoryRoute}/published`, ['in.raw', '../out.raw'])).toMatchObject(BAD_PATH);
  expect(await callApi(`${directoryRoute}/hashes`, ['../up-1/in.raw'])).toMatchObject(BAD_PATH);
  expect(JSON.parse((await sendRequest(`${secret}${directoryRoute}/reports/in.raw`)).body)).toMatchObject(
    BAD_PATH,
  );
  await postJson(`${directoryRoute}/discarded`, { what: 'all' });
  await postJson('api/exports', { name: 'up' });
  // Only a directory with a batch's report may be opened again.
  for (const earlier of ['up-1', '..', '../exports'])
    expect(await callApi('api/exports', { name: '', earlier })).toMatchObject({
      error: { code: 'no-folder' },
    });
  expect(
    readdirSync(directory, { recursive: true })
      .map((path) => path.replaceAll('\\', '/'))
      .sort(),
  ).toEqual(['exports', 'exports/up-1', 'exports/up-1/in.raw', 'exports/up-2']);
});

it('refuses to save what is not a world', async () => {
  const { status, body } = await postJson('api/library', { content: { name: 7 }, origin: null });
  expect([status, JSON.parse(body).error.message]).toEqual([400, expect.stringContaining('content.name')]);
});

it('reports that its port is in use', async () => {
  const { status, stderr } = await runNinety(['studio', '--no-open', '--port', port, '--library', directory]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('another program is using it')]);
});

it('stores a valid layout without unknown keys, and rejects an invalid one', async () => {
  const putBody = (value) =>
    sendRequest(`${secret}api/layout`, { method: 'PUT', headers: JSON_TYPE, body: JSON.stringify(value) });
  const layout = { theme: 'dark', editor: 'source', lower: 'marks', sizes: { columns: [20, 30, 50] } };
  expect((await putBody({ ...layout, unknownKey: 1 })).status).toBe(200);
  expect((await putBody({ sizes: { columns: [-1] } })).status).toBe(400);
  expect(JSON.parse((await sendRequest(`${secret}api/layout`)).body)).toEqual({ ok: true, value: layout });
});
