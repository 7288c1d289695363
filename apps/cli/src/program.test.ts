import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { version } from '../package.json';
import { createProgram } from './program';
import { emend, node, scratch } from './testing/command';

const names = createProgram().commands.map((command) => command.name());

/** What the arguments make commander print. No command is carried out. */
function parse(args: string[]) {
  const program = createProgram();
  const seen = { text: '', ran: '' };
  for (const command of [program, ...program.commands]) {
    command.configureOutput({ writeOut: (text) => Object.assign(seen, { text: seen.text + text }) });
    if (command !== program) command.action(() => Object.assign(seen, { ran: command.name() }));
  }
  try {
    program.parse(args, { from: 'user' });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  }
  return seen;
}

test.each(names)('emend %s has a version, and help with exit codes and examples that parse', (name) => {
  expect(parse([name, '--version'])).toEqual({
    text: expect.stringContaining(`${version} (engine`),
    ran: '',
  });
  const { text } = parse([name, '--help']);
  expect(text).toMatch(/--version.*\nExamples:\n.*\nExit codes:\n {2}0 +\w.*\n {2}1 +\w.*\n {2}2 +\w/s);
  const examples = [...text.matchAll(/^ {4}(?:\w+=\S+ )*emend (.+)$/gm)];
  expect(examples).not.toEqual([]);
  for (const [, line] of examples) {
    expect(parse(line.replace('FINGERPRINT', 'f'.repeat(64)).split(' ')).ran).toBe(name);
  }
});

test.each([
  [['--version'], 0, 'stdout', version],
  [['--help'], 0, 'stdout', 'Exit codes:'],
  [[], 2, 'stderr', 'Usage: emend'],
  [['serv'], 2, 'stderr', 'Did you mean serve?'],
  [['worker', '--fast'], 2, 'stderr', "unknown option '--fast'"],
])('emend %j exits with %i, and writes only to %s', async (args, code, stream, text) => {
  expect(await emend(...args)).toEqual({
    code,
    stdout: '',
    stderr: '',
    [stream]: expect.stringContaining(text),
  });
});

test('the servers exit with 2 for a bad setting, and with 1 when they cannot start', async () => {
  const taken = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  const refusal = (code: number, message: RegExp) => ({
    code,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
  vi.stubEnv('EMEND_DATA_DIR', scratch()('data'));
  vi.stubEnv('PORT', String(taken.address().port));
  expect(await emend('serve')).toEqual(refusal(1, /^error: Port \d+ is in use.*\n$/));
  expect(await emend('worker')).toEqual(refusal(1, /^error: No Emend .* is running.*\n$/));
  expect(await emend('migrate')).toEqual(refusal(2, /^error: Set DATABASE_URL .*\n$/));
  vi.stubEnv('EMEND_THREADS', 'many');
  expect(await emend('worker')).toEqual(refusal(2, /^error: EMEND_THREADS must .*\n$/));
});

test.each([
  [true, 'xterm', /^\r.*50% {2}Learning\r.\[K$/],
  [true, 'dumb', /^$/],
  [false, 'xterm', /^$/],
])('progress, with isTTY %s and TERM=%s', async (isTTY, term, shown) => {
  vi.stubEnv('TERM', term);
  const script = `process.stderr.isTTY = ${isTTY};
    const { showProgress, clearProgress } = await import('./src/progress-line.ts');
    showProgress({ stage: 'Learning', fraction: 0.5 });
    clearProgress();`;
  const run = await node(['--import', 'tsx', '--input-type=module', '--eval', script]);
  expect(run).toEqual({ code: 0, stdout: '', stderr: expect.stringMatching(shown) });
});
