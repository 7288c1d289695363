import { useCases } from '@emend/core';
import { LIMITS } from '@emend/core/requests';
import { ANYONE, cellsOf, named, settle, setUpFile, startTestJob } from '@emend/core/testing';
import { describe, expect, test } from 'vitest';
import { addAgent, agentOnJob, ROWS } from '../testing/test-agent';

const { services, ada } = await setUpFile();

const refusal = (status, code, words) => ({
  status,
  error: { code, message: expect.stringContaining(words) },
});
const valuesIn = ({ items }) => items.map(({ value }) => value);

test('an agent flags cells and repairs them, and verdicts score both', async () => {
  const { table, agent, jobId, finding } = await agentOnJob(ada, ['detectors', 'repairers'], {
    more: () => ({ validators: ANYONE }),
  });
  const validator = await table.join('Val', 'validator');
  const detecting = await agent.claim();
  expect(detecting).toEqual({
    id: expect.any(String),
    work: 'detect',
    table: 'Table',
    cellCount: 9,
    areFlagged: false,
    isValidated: true,
    deadline: expect.any(String),
    columns: ROWS[0].map((name, position) => ({ id: table.columnIds[position], name })),
  });
  expect(valuesIn(await agent.cells(detecting))).toEqual(ROWS.slice(1).flat());
  const flags = [finding(2, 0), finding(0, 0), finding(1, 1)];
  expect(await agent.answer(detecting, { flags })).toEqual({ status: 200, recorded: 3 });

  await settle(table);
  const repairing = await agent.claim();
  expect(repairing).toMatchObject({ work: 'repair', cellCount: 3 });
  expect(valuesIn(await agent.cells(repairing))).toEqual([' Ann', 'Brill ', 'Cy']);
  const { items } = await agent.cells(repairing, '?all=true');
  expect(items.map(({ asked }) => Number(asked)).join('')).toBe('100010100');
  const proposals = [
    finding(0, 0, { value: 'Ann' }),
    finding(1, 1, { value: 'Brll' }),
    finding(2, 0, { value: 'C' }),
  ];
  expect(await agent.answer(repairing, { proposals })).toEqual({ status: 200, recorded: 3 });
  await settle(table);
  expect(await table.rows()).toEqual(ROWS.slice(1));

  await validator.judge(0, 0, 'accept');
  await validator.judge(1, 1, 'sendBack');
  await validator.judge(2, 0, 'overturn');
  expect((await table.rows()).map(([name]) => name)).toEqual(['Ann', 'Bo', 'Cy']);
  const credits = await ada.db.credit.findMany({
    where: { factor: { key: agent.programId, name: 'Trimmer' } },
    orderBy: [{ kind: 'asc' }, { row: 'asc' }],
  });
  expect(credits.map(({ kind, row, isRight }) => `${kind} ${row} ${isRight}`)).toEqual([
    ...['detect 0 true', 'detect 1 true', 'detect 2 false'],
    ...['repair 0 true', 'repair 1 false', 'repair 2 false'],
  ]);
  expect((await useCases.getJob(ada, { jobId })).programs).toMatchObject(
    ['detect', 'repair'].map((work) => ({ name: 'Trimmer', work, state: 'succeeded', foundCount: 3 })),
  );
});

test('every request may be repeated, even at the same moment, and a second answer is refused', async () => {
  const { table, agent, finding } = await agentOnJob(ada);
  const [task, twin] = await Promise.all([agent.claim(), agent.claim()]);
  expect([twin, await agent.claim()]).toEqual([task, task]);
  const version = await table.version();
  const send = () => agent.answer(task, { flags: [finding(0, 0)] });
  const replies = [...(await Promise.all([send(), send()])), await send()];
  expect(replies).toEqual(Array(3).fill({ status: 200, recorded: 1 }));
  expect(await agent.answer(task, { flags: [finding(1, 1)] })).toEqual(
    refusal(409, 'conflict', 'already been answered'),
  );
  expect(await agent.fail(task, 'Too late')).toEqual(refusal(409, 'conflict', 'already been answered'));
  expect(await table.version()).toBe(version + 1);
  expect(await agent.claim()).toBeNull();
});

test('a person who gets to a cell first keeps it, and the task still shows the table as it was', async () => {
  const { table, agent, finding } = await agentOnJob(ada, ['repairers']);
  const task = await agent.claim();
  await table.set(0, 0, 'Anne');
  expect(valuesIn(await agent.cells(task))[0]).toBe(' Ann');
  const proposals = [finding(0, 0, { value: 'Ann' }), finding(1, 1, { value: 'Br\0ill 🙂' })];
  expect((await agent.answer(task, { proposals })).recorded).toBe(1);
  await settle(table);
  expect((await table.rows()).slice(0, 2)).toEqual([
    ['Anne', 'Ashby', '10'],
    ['Bo', 'Br\0ill 🙂', '20'],
  ]);
});

test('two agents work on one table at once, and neither can reach the other’s task', async () => {
  const { table, agent, finding } = await agentOnJob(ada, ['detectors']);
  const other = await addAgent(table, 'Other');
  await startTestJob(table, { detectors: named(other.programId) });
  await settle(table);
  const [task, others] = [await agent.claim(), await other.claim()];
  for (const reply of [other.cells(task), other.answer(task, { flags: [] }), other.fail(task, 'No')]) {
    expect(await reply).toEqual(refusal(404, 'notFound', 'no such task'));
  }
  expect((await other.answer(others, { flags: [finding(0, 0)] })).recorded).toBe(1);
});

describe('what it sees', () => {
  test('is its job’s cells, without any column that is hidden from a role', async () => {
    const { table, agent, finding } = await agentOnJob(ada, ['detectors'], {
      async more(table) {
        await table.setColumn(2, { hiddenFrom: ['dataUser'] });
        return {
          cells: [cellsOf(table, [1, 2], [{ column: table.columnIds[0], operator: 'isNot', value: 'Cy' }])],
        };
      },
    });
    const task = await agent.claim();
    expect(task).toMatchObject({ columns: [{ name: 'town' }], cellCount: 2 });
    expect(valuesIn(await agent.cells(task, '?all=true'))).toEqual(['Ashby', 'Brill ']);
    for (const column of [0, 2]) {
      const words = `column ${table.columnIds[column]}, which this task does not have`;
      expect(await agent.answer(task, { flags: [finding(0, column)] })).toEqual(
        refusal(400, 'invalid', words),
      );
    }
    expect(await agent.answer(task, { flags: [finding(2, 1)] })).toEqual(
      refusal(400, 'invalid', 'did not ask about'),
    );
  });

  test.each(['cells', 'answer', 'claim'])(
    'shrinks at its next %s once a column is hidden',
    async (request) => {
      const { table, agent, finding } = await agentOnJob(ada);
      const task = await agent.claim();
      await table.setColumn(2, { hiddenFrom: ['manager'] });
      const body = { flags: [finding(0, 0, { reason: 'The pay is 10' })] };
      if (request !== 'claim') {
        const reply = await (request === 'cells' ? agent.cells(task) : agent.answer(task, body));
        expect(reply).toEqual(refusal(409, 'conflict', 'Claim this task again'));
      }
      const again = await agent.claim();
      expect(again.columns.map(({ name }) => name)).toEqual(['name', 'town']);
      expect(valuesIn(await agent.cells(again, '?all=true'))).not.toContain('10');
      expect(await ada.db.flag.count({ where: { columnId: table.columnIds[0] } })).toBe(0);
    },
  );

  test('is nothing once its job is cancelled', async () => {
    const { table, agent, jobId } = await agentOnJob(ada);
    const task = await agent.claim();
    await useCases.setJobState(table.person, { jobId, state: 'cancelled' });
    for (const reply of [agent.cells(task), agent.answer(task, { flags: [] })]) {
      expect(await reply).toEqual(refusal(409, 'conflict', 'cancelled'));
    }
    expect(await agent.claim()).toBeNull();
  });

  test.each([
    ['many cells', Array.from({ length: 4000 }, (_, row) => [`${row}`, 'a', 'b']), [10_002, 1998]],
    ['long values', Array.from({ length: 12 }, (_, row) => [`${row}`, 'a'.repeat(100_000), '']), [30, 6]],
  ])('comes in pages of whole rows, given %s', async (_, rows, sizes) => {
    const { agent } = await agentOnJob(ada, ['detectors'], { rows: [ROWS[0], ...rows] });
    const task = await agent.claim();
    const first = await agent.cells(task);
    const last = await agent.cells(task, `?cursor=${first.nextCursor}`);
    expect([first.items.length, last.items.length, last.nextCursor]).toEqual([...sizes, null]);
    expect([first, last].flatMap(valuesIn)).toEqual(rows.flat());
  });
});

describe('a bad request is refused by name, and records nothing:', async () => {
  const { table, agent, finding } = await agentOnJob(ada, ['repairers']);
  const task = await agent.claim();
  const version = await table.version();
  const good = finding(0, 0, { value: 'Ann' });
  const second = (changes) => ({ proposals: [good, finding(1, 1, { value: 'Brill', ...changes })] });
  const postBytes = (body, headers?) => agent.send('POST', `tasks/${task.id}/answer`, { body, headers });

  test.each(
    [
      [second({ column: 0 }), 'proposals[1] names column 0, which this task does not have.'],
      [second({ column: 'town' }), 'proposals[1].column must be a column’s id.'],
      [second({ row: 3 }), 'proposals[1] is about row 3 of column'],
      [second({ row: -1 }), 'which this task did not ask about.'],
      [second({ confidence: 1.01 }), 'proposals[1].confidence must be a number from 0 to 1.'],
      [second({ confidence: -0.1 }), 'proposals[1].confidence must be a number from 0 to 1.'],
      [second({ value: 'Brill ' }), 'proposals[1] proposes the value that the cell already has.'],
      [second({ value: 7 }), 'proposals[1].value must be text.'],
      [second({ value: '\ud83d' }), 'proposals[1].value holds half of a character.'],
      [second({ value: 'a'.repeat(100_001) }), 'proposals[1].value can have at most 100,000 characters.'],
      [second({ reason: ' ' }), 'proposals[1].reason must not be blank.'],
      [second({ reason: 'a'.repeat(501) }), 'proposals[1].reason can have at most 500 characters.'],
      [second({ pattern: 'a'.repeat(201) }), 'proposals[1].pattern can have at most 200 characters.'],
      [second({ patern: 'Trim' }), 'proposals[1] has no field called “patern”.'],
      [second({ ...good, value: 'Anne' }), ', as proposals[0] is.'],
      [{ proposals: [good, null] }, 'proposals[1] must be an object.'],
      [{ proposals: [good], flags: [] }, 'This task’s answer has no field called “flags”.'],
      [{ flags: [] }, 'This task’s answer is { "proposals": [...] }.'],
      [null, 'This task’s answer is { "proposals": [...] }.'],
    ].map(([body, words]) => [words, body]),
  )('%s', async (words, body) => {
    expect(await agent.answer(task, body)).toEqual(refusal(400, 'invalid', words));
  });

  test('what is not JSON, a route, a task, a cursor or a key', async () => {
    for (const body of ['', '{"proposals": [', Uint8Array.of(0x22, 0xe9, 0x22)]) {
      expect(await postBytes(body)).toEqual(refusal(400, 'invalid', 'not JSON in UTF-8'));
    }
    expect(await agent.send('GET', 'claim')).toEqual(refusal(405, 'methodNotAllowed', 'Use POST'));
    expect(await agent.cells({ id: 'next' })).toEqual(refusal(404, 'notFound', 'no such task'));
    expect(await agent.cells(task, '?cursor=null')).toEqual(refusal(400, 'invalid', 'cursor: This must be'));
    expect(await agent.fail(task, 'a'.repeat(2001))).toEqual(
      refusal(400, 'invalid', 'message can have at most 2,000'),
    );
    for (const authorization of ['', agent.key, `Bearer ${agent.key}0`]) {
      expect(await postBytes('{}', { authorization })).toEqual(refusal(401, 'unauthenticated', 'key'));
    }
  });

  test('too much, of which no more is read than the limit', async () => {
    const proposals = Array(LIMITS.findings + 1).fill(0);
    expect(await agent.answer(task, { proposals })).toEqual(
      refusal(413, 'tooLarge', 'at most 100,000 proposals'),
    );
    let megabytes = 0;
    const pull = (stream) => stream.enqueue(new Uint8Array(1024 ** 2).fill(++megabytes));
    const endless = () => new ReadableStream({ pull }, { highWaterMark: 0 });
    const tooLarge = refusal(413, 'tooLarge', 'at most 16 MB');
    expect(await postBytes(endless(), { 'content-length': `${LIMITS.bodyBytes + 1}` })).toEqual(tooLarge);
    expect((await postBytes(endless(), { authorization: 'Bearer stranger' })).status).toBe(401);
    expect(megabytes).toBe(0);
    expect(await postBytes(endless())).toEqual(tooLarge);
    expect(megabytes).toBe(17);
  });

  test('so that it can try again, on any server', async () => {
    expect(await table.version()).toBe(version);
    table.person.cache = services.connect().cache;
    expect(await postBytes(`\ufeff${JSON.stringify(second({}))}`)).toEqual({ status: 200, recorded: 2 });
  });
});
