import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { breakingChanges } from './testing/breaking-changes';
import { faultsAgainst, OPERATIONS, served } from './testing/served';

const COMMITTED = join(import.meta.dirname, '../../../docs/openapi.json');

// `npm test -- packages/api/src/document --update` rewrites the copy, but never with a change that breaks it.
test('docs/openapi.json is the document, and nothing that it promises has been broken', async () => {
  expect(breakingChanges(JSON.parse(readFileSync(COMMITTED, 'utf8')), served)).toEqual([]);
  await expect(`${JSON.stringify(served, null, 2)}\n`).toMatchFileSnapshot(COMMITTED);
});

test('each operation has its own id, and declares the parameters of its path', () => {
  expect(new Set(OPERATIONS.map(({ operationId }) => operationId)).size).toBe(OPERATIONS.length);
  for (const { path, parameters } of OPERATIONS) {
    const declared = parameters
      .filter((one) => one.in === 'path' && one.required)
      .map(({ name }) => `{${name}}`);
    expect(declared, path).toEqual(path.match(/{\w+}/g) ?? []);
  }
});

test('an answer that departs from the document is caught', () => {
  const { schema } = served.paths['/datasets'].get.responses[200].content['application/json'];
  const items = [{ id: 'not a UUID', name: 'Orders', tables: [] }];
  expect(faultsAgainst(schema, { items, nextCursor: null })).toMatchObject([{ instancePath: '/items/0/id' }]);
});

function changesAfter(edit) {
  const changed = structuredClone(served);
  const post = changed.paths['/tables/{tableId}/releases'].post;
  edit({
    ...changed.components.schemas,
    paths: changed.paths,
    post,
    body: post.requestBody.content['application/json'].schema,
    query: changed.paths['/tables/{tableId}/export'].get.parameters,
  });
  return breakingChanges(served, changed);
}

test.each([
  ['getMe: is gone', ({ paths }) => delete paths['/me']],
  ['freezeRelease: operationId has changed', ({ post }) => (post.operationId = 'freeze')],
  ['freezeRelease: no longer answers 201', ({ post }) => delete post.responses[201]],
  ['freezeRelease: body.note is gone', ({ body }) => delete body.properties.note],
  ['freezeRelease: body.note is now required', ({ body }) => body.required.push('note')],
  ['freezeRelease: body.name has a stricter maxLength', ({ body }) => body.properties.name.maxLength--],
  ['freezeRelease: body.note has a stricter minLength', ({ body }) => (body.properties.note.minLength = 1)],
  [
    'freezeRelease: body.version can no longer be integer',
    ({ body }) => (body.properties.version.type = 'string'),
  ],
  ['exportTable: parameters.format can no longer be parquet', ({ query }) => query[1].schema.enum.pop()],
  ['exportTable: parameters.format has another default', ({ query }) => (query[1].schema.default = 'tsv')],
  ['exportTable: parameters.format is now required', ({ query }) => (query[1].required = true)],
  ['listReleases: answer.items[].name is gone', ({ Release }) => delete Release.properties.name],
  ['getRelease: answer.id is now optional', ({ Release }) => Release.required.shift()],
  [
    'getRelease: answer.name can now be null',
    ({ Release }) => (Release.properties.name.type = ['string', 'null']),
  ],
  ['getRun: answer.state can no longer be cancelled', ({ Run }) => Run.properties.state.enum.pop()],
  ['getMe: answer.error.code is gone', (all) => delete all.Error.properties.error.properties.code],
  [
    expect.stringContaining('addRule: body.definition'),
    ({ RuleDefinitionInput }) => RuleDefinitionInput.oneOf.pop(),
  ],
])('a breaking change is found: %s', (change, edit) => {
  expect(changesAfter(edit)).toContainEqual(change);
});

test('additions and looser limits break nothing', () => {
  const changes = changesAfter(({ paths, body, query, Run }) => {
    paths['/you'] = paths['/me'];
    body.properties.colour = { type: 'string' };
    body.properties.name.maxLength++;
    body.required = [];
    query[1].schema.enum.push('xml');
    Run.properties.kind.enum.push('polish');
    Run.properties.colour = { type: 'string' };
    Run.required.push('colour');
  });
  expect(changes).toEqual([]);
});
