import { randomUUID } from 'node:crypto';
import { OPERATIONS, served } from '@emend/api/testing';
import { useCases } from '@emend/core';
import { countRequest, REQUEST_RATE } from '@emend/core/requests';
import { addPerson, importForTeam, writeRule } from '@emend/core/testing';
import { describe, expect, test } from 'vitest';
import { Browser } from './testing/browser';
import { Program } from './testing/program';
import { setUpSite } from './testing/site';

const site = await setUpSite();
const { services, ada } = site;
const admin = await Program.of(ada);

async function newTable(rows = [['town', 'pay'], ...Array.from('abcdef', (town) => [town, 'zq'])]) {
  const table = await importForTeam(ada, rows);
  const { tableId, columnIds } = table;
  return { table, tableId, cell: (row, at = 0) => ({ tableId, row, column: columnIds[at] }) };
}

const PERSONAL = OPERATIONS.filter(({ security }) => security[0].personalKey);
const paramsOf = ({ path }, known) =>
  Object.fromEntries(Array.from(path.matchAll(/{(\w+)}/g), ([, name]) => [name, known[name] ?? 1]));

describe('keys', () => {
  test('the document needs none, and every operation does', async () => {
    expect(await (await new Browser().get('/api/v1/openapi.json')).json()).toEqual(served);
    for (const operation of OPERATIONS) {
      const { status, headers } = await new Program('emend_person_unknown').send(
        operation.operationId,
        paramsOf(operation, {}),
      );
      expect([status, headers.get('www-authenticate')], operation.operationId).toEqual([401, 'Bearer']);
    }
  });

  test('a cookie is no key, a key opens no page’s route, and an agent’s key is not a person’s', async () => {
    expect((await site.admin.get('/api/v1/me')).status).toBe(401);
    const headers = { authorization: `Bearer ${admin.key}` };
    expect((await new Browser().post('/internal/call/createApiKey', { name: 'More' }, headers)).status).toBe(
      401,
    );
    const { datasetId } = (await newTable()).table;
    const { key } = await useCases.registerAgent(ada, {
      datasetId,
      name: 'A',
      does: ['detect'],
      timeoutMinutes: 1,
    });
    expect(await new Program(key).refusal('getMe')).toMatch('401 unauthenticated');
    expect(await admin.refusal('claimAgentTask')).toMatch('401 unauthenticated');
  });

  test('a key is stored as a hash, shows its last use, and ends when its owner revokes it', async () => {
    const person = await addPerson(services, 'Kim');
    const { key, keyId } = await useCases.createApiKey(person, { name: 'Nightly' });
    await expect(useCases.createApiKey(person, { name: 'Nightly' })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect(await useCases.listApiKeys(person, {})).toMatchObject([{ id: keyId, usedAt: null }]);
    await expect(useCases.revokeApiKey(ada, { keyId })).rejects.toMatchObject({ code: 'notFound' });
    expect(await new Program(key).call('getMe')).toEqual(person.actor);
    expect(await useCases.listApiKeys(person, {})).toMatchObject([{ usedAt: expect.any(String) }]);
    expect(JSON.stringify([await services.db.apiKey.findMany(), site.logged])).not.toContain(key);
    await useCases.revokeApiKey(person, { keyId });
    expect(await new Program(key).refusal('getMe')).toMatch('401 unauthenticated');
  });

  test('deactivating someone ends their keys for good', async () => {
    const person = await addPerson(services, 'Lee');
    const program = await Program.of(person);
    for (const isActive of [false, true]) {
      await useCases.setAccess(ada, { userId: person.actor.id, isActive });
      expect(await program.refusal('getMe')).toMatch('401 unauthenticated');
    }
  });

  test('a person’s keys share one rate, which leaves their pages alone', async () => {
    const { userId, browser } = await site.join();
    const { key } = await browser.call('createApiKey', { name: 'Wild' });
    for (let request = 0; request < REQUEST_RATE.points; request++) await countRequest(`api/${userId}`);
    const { status, headers } = await new Program(key).send('getMe');
    expect([status, headers.has('retry-after')]).toEqual([429, true]);
    expect(await browser.isSignedIn()).toBe(true);
  });
});

describe('permission', () => {
  test('follows the person’s roles as they are now', async () => {
    const { table, cell } = await newTable();
    const { person } = await table.join('Di', 'dataUser');
    const program = await Program.of(person);
    expect(await program.refusal('setCell', cell(0), { value: 'x' })).toMatch('403 forbidden');
    expect(await program.refusal('uploadFile', { name: 'a.csv' }, 'a')).toMatch('403 forbidden');
    await useCases.setRoles(ada, { ...table, holder: { userId: person.actor.id }, roles: { curator: true } });
    expect(await program.call('setCell', cell(0), { value: 'x' })).toMatchObject({ version: 2 });
  });

  test('no reading shows a hidden column, or anything to an outsider', async () => {
    const { table, tableId } = await newTable();
    const [{ columnIds, datasetId }, roles] = [table, ['curator', 'validator', 'manager']];
    const runId = await table.propose([[], [{ row: 3, after: 'zq3' }]]);
    await table.label(0, [{ kind: 'right' }, { kind: 'corrected', value: 'zq0' }]);
    await table.report(1, 1, { suggestion: 'zq1' });
    await table.judge(2, 1, 'wrong');
    const ruleId = await writeRule(table, { kind: 'allowedValues', column: columnIds[1], values: ['zq'] });
    const { releaseId } = await useCases.freezeRelease(ada, { tableId, name: 'Frozen' });
    await table.setColumn(1, { hiddenFrom: roles });
    const member = await Program.of((await table.join('Hal', ...roles)).person);
    const outsider = await Program.of(await addPerson(services, 'Out'));
    const runs = { create: { kind: 'send', state: 'succeeded', tableId, requesterId: ada.actor.id } };
    const { id: writeBackId } = await services.db.writeBack.create({
      data: { releaseId, action: 'check', place: 'towns', target: {}, columnIds, runs },
    });
    const ids = { tableId, datasetId, runId, ruleId, releaseId, writeBackId };
    const known = { ...ids, jobId: datasetId, column: columnIds[1] };

    const quoting = [];
    for (const operation of PERSONAL.filter(({ method, path }) => method === 'get' && path.includes('{'))) {
      const request = [operation.operationId, paramsOf(operation, known)];
      const quotes = async (program) => {
        const { answer } = await program.send(...request);
        return (Buffer.isBuffer(answer) ? answer.toString() : JSON.stringify(answer)).includes('zq');
      };
      if (await quotes(admin)) quoting.push(request[0]);
      expect(await quotes(member), request[0]).toBe(false);
      expect(await outsider.refusal(...request), request[0]).toMatch('404 notFound');
    }
    expect(quoting).toEqual(
      expect.arrayContaining([
        'listRows',
        'getCell',
        'listLabels',
        'listReports',
        'listVerdicts',
        'listRules',
        'exportTable',
      ]),
    );
  });

  test('no write reaches a hidden column, and none is taken from an outsider or a manager', async () => {
    const { table, tableId, cell } = await newTable();
    const { version } = await table.set(4, 1, 'zq4');
    const roles = ['curator', 'validator', 'expert'];
    await table.setColumn(1, { hiddenFrom: roles });
    const runId = await table.propose([[], [{ row: 3, after: 'zq3' }]]);
    const [member, manager, outsider] = [
      await Program.of((await table.join('Hal', ...roles)).person),
      await Program.of((await table.join('Max', 'manager')).person),
      await Program.of(await addPerson(services, 'Out')),
    ];
    const { column } = cell(0, 1);
    for (const request of [
      ['setCell', cell(0, 1), { value: 'x' }],
      ['labelRow', { tableId, row: 1 }, { cells: [{ column, value: 'x' }] }],
      ['reportCell', { tableId }, { row: 2, column }],
      ['reviewPattern', { tableId }, { column, pattern: 'Fix', decision: 'accept', runId }],
      ['judgeCell', { tableId }, { row: 5, column, isOldWrong: false }],
      ['addRule', { tableId }, { definition: { kind: 'required', column } }],
      ['undoChangeset', { tableId, version }],
      ['freezeRelease', { tableId }, { name: 'All' }],
      [
        'startJob',
        { datasetId: table.datasetId },
        { name: 'Job', cells: [{ tableId }], detectors: [{ kind: 'anyone' }] },
      ],
      ['deleteDataset', { datasetId: table.datasetId }],
    ]) {
      const before = await table.version();
      expect.soft(await member.refusal(...request), request[0]).toMatch(/^40[34] (?!.*zq)/);
      expect.soft(await manager.refusal(...request), request[0]).toMatch('403 forbidden');
      expect.soft(await outsider.refusal(...request), request[0]).toMatch('404 notFound');
      expect(await table.version()).toBe(before);
      await admin.call(...request);
    }
  });
});

describe('errors', () => {
  test('name the field at fault', async () => {
    const { tableId, cell } = await newTable();
    const { column } = cell(0);
    for (const [request, message] of [
      [['getTable', { tableId: 'orders' }], 'tableId: Invalid UUID'],
      [['listRows', { tableId, limit: 0 }], 'limit: Too small'],
      [['listRows', { tableId, limt: 5 }], 'limt: Nothing of this name'],
      [['listRows', { tableId, cursor: 12 }], 'cursor: This must be the nextCursor'],
      [['listRows', { tableId, cursor: btoa('[2147483647]') }], 'cursor: This must be the nextCursor'],
      [['listRows', { tableId, version: 9 }], 'That version of the table does not exist'],
      [['getRow', { tableId, row: 2 ** 31 }], 'row: Too big'],
      [['uploadFile', {}, 'a'], 'name: This is required.'],
      [['uploadFile', { name: 'a' }, 'a', { 'content-type': 'multipart/form-data' }], 'Send the file itself'],
      [['setCell', cell(0), {}], 'value: This is required.'],
      [['setCell', cell(0), { value: 7 }], 'value: Invalid input: expected string'],
      [['setCell', cell(0), '{"value":'], 'The body is not JSON'],
      [['setCell', cell(0), []], 'The body: Invalid input'],
      [['setCell', cell(0), { value: 'x' }, { 'idempotency-key': 'é' }], 'An Idempotency-Key is'],
      [
        ['labelRow', { tableId, row: 0 }, { cells: [{ column, value: 'a', sure: true }] }],
        'cells[0].sure: Nothing',
      ],
      [
        [
          'labelRow',
          { tableId, row: 0 },
          {
            cells: [
              { column, value: 'a' },
              { column, value: 'b' },
            ],
          },
        ],
        'cells: Name each',
      ],
      [
        ['addRule', { tableId }, { definition: { kind: 'length', column } }],
        'definition.min: Give a shortest',
      ],
      [['importRules', { tableId }, '{"fields":1}'], 'This is not a Table Schema'],
    ]) {
      expect.soft(await admin.refusal(...request)).toMatch(`400 invalid: ${message}`);
    }
    expect(await admin.refusal('setCell', cell(0), 'x'.repeat(2 ** 23 + 1))).toMatch('413 tooLarge');
    expect((await admin.call('getTable', { tableId })).version).toBe(1);
  });

  test('have the same shape where there is no route, or no such method', async () => {
    const [missing, wrong] = [await site.admin.get('/api/v1/tables'), await site.admin.post('/api/v1/me')];
    expect([missing.status, (await missing.json()).error.code]).toEqual([404, 'notFound']);
    expect([wrong.status, (await wrong.json()).error.code, wrong.headers.get('allow')]).toEqual([
      405,
      'methodNotAllowed',
      'GET',
    ]);
  });

  test('a write does not pass over a decision that came after its version', async () => {
    const { table, cell } = await newTable();
    await table.set(0, 0, 'theirs');
    expect(await admin.refusal('setCell', cell(0), { value: 'mine', basedOn: 1 })).toMatch(
      /409 conflict.*“theirs”/,
    );
    await admin.call('setCell', cell(1), { value: 'mine', basedOn: 1 });
  });
});

describe('lists', () => {
  test('skip and repeat nothing while their items are being decided', async () => {
    const { table, tableId } = await newTable();
    const proposals = [0, 1, 2].map((row) => ({ row, after: 'new', pattern: `${row}` }));
    await table.propose([proposals, proposals]);
    for (const list of ['listPatterns', 'listProposals']) {
      const seen = [];
      for (let cursor: string | null | undefined; cursor !== null && seen.length < 3; ) {
        const page = await admin.call(list, { tableId, cursor, limit: 1 });
        const [{ column, pattern }] = page.items;
        await admin.call('reviewPattern', { tableId }, { column, pattern, decision: 'reject' });
        seen.push(pattern);
        cursor = page.nextCursor;
      }
      expect(seen).toEqual(['0', '1', '2']);
    }
    expect(await admin.list('listProposals', { tableId })).toEqual([]);
  });

  test('of patterns can be worked through, however many runs their reviews start', async () => {
    const { table, tableId, cell } = await newTable();
    const proposals = [0, 1].map((row) => ({ row, after: 'new', pattern: `${row}` }));
    const runId = await table.propose([proposals]);
    const accept = (pattern) =>
      admin.call(
        'reviewPattern',
        { tableId },
        { column: cell(0).column, pattern, decision: 'accept', runId },
      );
    await accept('0');
    for (let run = 0; run < 6; run++) await table.propose([]);
    site.startProcess();
    expect(await accept('1')).toMatchObject({ version: 3 });
  });

  test('go by their filters', async () => {
    const { table, tableId, cell } = await newTable();
    await table.propose([
      [
        { row: 4, after: 'x', pattern: '7' },
        { row: 5, after: 'x' },
      ],
      [{ row: 1, after: 'x' }],
    ]);
    await table.set(2, 0, 'y');
    const rowsOf = async (list, filter) =>
      (await admin.list(list, { tableId, limit: 1, ...filter })).map(({ row }) => row);
    expect(await rowsOf('listProposals', {})).toEqual([4, 5, 1]);
    expect(await rowsOf('listProposals', { pattern: '7' })).toEqual([4]);
    expect(await rowsOf('listProposals', { column: cell(0, 1).column })).toEqual([1]);
    expect(await rowsOf('listRows', { status: 'proposed' })).toEqual([1, 4, 5]);
    expect(await rowsOf('listRows', { status: 'repaired' })).toEqual([2]);
    expect(await rowsOf('listRows', { status: 'repaired', version: 1 })).toEqual([]);
  });

  test('give long values whole, and end a page that they fill', async () => {
    const values = Array.from({ length: 12 }, (_, row) => `${row}\0`.padEnd(100_000, 'x'));
    const { tableId } = await newTable([['text'], ...values.map((value) => [value])]);
    expect((await admin.call('listRows', { tableId })).items).toHaveLength(10);
    expect((await admin.list('listRows', { tableId })).map(({ cells }) => cells[0].value)).toEqual(values);
  });
});

describe('a write with an Idempotency-Key', () => {
  const keyed = () => ({ 'idempotency-key': randomUUID() });

  test('is made once, however many are sent at a time and to whichever process', async () => {
    const { tableId } = await newTable();
    const request = ['freezeRelease', { tableId }, { name: 'Once' }, keyed()];
    const replies = await Promise.all([1, 2, 3].map(() => admin.send(...request)));
    site.startProcess();
    replies.push(await admin.send(...request));
    for (const { status, answer } of replies) expect([status, answer]).toEqual([201, replies[0].answer]);
    expect(replies.map(({ headers }) => headers.get('idempotent-replayed')).sort()).toEqual([
      'false',
      'true',
      'true',
      'true',
    ]);
  });

  test('is refused if the key was for another request, but not if it was another person’s', async () => {
    const { table, cell } = await newTable();
    const key = keyed();
    await admin.call('setCell', cell(0), { value: 'x' }, key);
    expect(await admin.refusal('setCell', cell(0), { value: 'y' }, key)).toMatch('used for another request');
    expect(await admin.refusal('setCell', cell(1), { value: 'x' }, key)).toMatch('used for another request');
    const other = await Program.of((await table.join('Cy', 'curator')).person);
    expect(await other.call('setCell', cell(0), { value: 'x' }, key)).toMatchObject({ version: 3 });
  });

  test('is tried afresh after a refusal', async () => {
    const { table, tableId } = await newTable();
    const request = ['withdrawLabel', { tableId, row: 0 }, undefined, keyed()];
    expect(await admin.refusal(...request)).toMatch('409 conflict');
    await table.label(0, [{ kind: 'right' }, { kind: 'right' }]);
    expect(await admin.call(...request)).toMatchObject({ version: 3 });
  });

  test('is not made again if its process died before it had stored the answer', async () => {
    const { table, tableId, cell } = await newTable();
    const { id: uploadId } = await admin.call('uploadFile', { name: 'a.csv' }, 'town,pay\na,1\n');
    const job = { name: 'Once', cells: [{ tableId }], detectors: [{ kind: 'anyone' }] };
    for (const request of [
      ['uploadFile', { name: 'a.csv' }, 'a\n1\n'],
      ['setCell', cell(0), { value: 'x' }],
      ['labelRow', { tableId, row: 1 }, { cells: [{ column: cell(1).column, value: 'y' }] }],
      ['judgeCell', { tableId }, { row: 2, column: cell(2).column, isOldWrong: false }],
      ['reportCell', { tableId }, { row: 3, column: cell(3).column }],
      ['startJob', { datasetId: table.datasetId }, job],
      ['reloadTable', { tableId }, { uploadId }],
    ]) {
      const key = keyed();
      const first = await admin.call(...request, key);
      await services.db.apiWrite.updateMany({ data: { answer: null, leaseUntil: new Date(0) } });
      expect(await admin.call(...request, key), request[0]).toEqual(first);
    }
    expect(await table.version()).toBe(5);
  });
});
