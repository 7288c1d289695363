import { expect, it } from 'vitest';
import { Turns } from './turns';

it('keeps a thread to its topic while another has work, and puts work with no topic first', async () => {
  const turns = new Turns(2);
  const finish = new Map();
  const add = (name, topic) =>
    void turns
      .take(topic, () => new Promise((resolve, reject) => finish.set(name, name === 'b1' ? reject : resolve)))
      .catch(() => {});
  const startedAfter = async (name) => {
    finish.get(name)();
    await new Promise(setImmediate);
    return [...finish.keys()].at(-1);
  };
  for (const name of ['a1', 'a2', 'a3', 'a4', 'a5', 'b1', 'b2']) add(name, name[0]);
  await new Promise(setImmediate);
  expect([...finish.keys()]).toEqual(['a1', 'a2']);
  expect(await startedAfter('a2')).toBe('b1');
  expect(await startedAfter('a1')).toBe('a3');
  add('rows', undefined);
  expect(await startedAfter('b1')).toBe('rows');
  expect(await startedAfter('rows')).toBe('b2');
  expect(await startedAfter('b2')).toBe('a4');
});
