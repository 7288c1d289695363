import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';

function run(code: string) {
  const preload = new URL('./exit-with-launcher.js', import.meta.url).href;
  return spawn(process.execPath, ['--import', preload, '--eval', code], { stdio: [0, 1, 2, 'ipc'] });
}

test('asks a program to stop when its launcher goes', async () => {
  const child = run(
    'process.on("SIGTERM", () => process.exit(7)); setInterval(() => {}, 1000); process.send("up")',
  );
  await once(child, 'message');
  child.disconnect();
  expect(await once(child, 'exit')).toEqual([7, null]);
});

test('does not keep a finished program alive', async () => {
  expect(await once(run('0'), 'exit')).toEqual([0, null]);
});

test("is not handed on to a program's own children", async () => {
  const [execArgv] = await once(run('process.send(process.execArgv)'), 'message');
  expect(execArgv).toEqual(['--eval', 'process.send(process.execArgv)']);
});
