import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { expect, inject, onTestFinished, test } from 'vitest';
import { scratch } from './testing/command';
import { CTRL_C, DOWN, ENTER, UP } from './testing/keys';

const AS_TERMINAL = `data:text/javascript,
  process.stdin.isTTY = process.stderr.isTTY = true;
  process.stdin.setRawMode = () => process.stdin;`;

/** `emend clean` on the sample. Each step waits for some text, and then sends keys or a signal. */
async function cleanAtTerminal(at: (name?: string) => string, flags: string, steps: [string, string][] = []) {
  const args = `clean dirty.csv --out out.csv --report report.json ${flags}`.split(' ');
  const child = spawn(process.execPath, ['--import', AS_TERMINAL, inject('bundle'), ...args], { cwd: at() });
  onTestFinished(() => void child.kill('SIGKILL'));
  let screen = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    screen += text;
    if (steps.length === 0 || !screen.includes(steps[0][0])) return;
    const [, action] = steps.shift();
    if (action.startsWith('SIG')) child.kill(action);
    else child.stdin.write(action);
  });
  const [code, signal] = await once(child, 'close');
  const report = existsSync(at('report.json')) && JSON.parse(readFileSync(at('report.json'), 'utf8'));
  return { ending: code ?? signal, screen, report };
}

test('accepted suggestions become repairs, and --no-review asks nothing', async () => {
  const at = scratch();
  const flags = '--truth clean.csv --labels 3 --min-confidence 1';
  const { report: before } = await cleanAtTerminal(at, flags);
  const { report, screen } = await cleanAtTerminal(at, `${flags} --review`, [
    ['Pattern 1', DOWN + ENTER + UP + ENTER],
  ]);
  const accepted = Number(/Accept all (\d+)/.exec(screen)[1]);
  expect([report.repairs.length, report.suggestions.length]).toEqual([
    before.repairs.length + accepted,
    before.suggestions.length - accepted,
  ]);

  const unreviewed = await cleanAtTerminal(at, '--labels 0 --min-confidence 1 --no-review');
  expect([unreviewed.ending, unreviewed.report.suggestions.length > 0]).toEqual([0, true]);
});

test('a run that ends well leaves no label file', async () => {
  const at = scratch();
  const { ending } = await cleanAtTerminal(at, '--labels 1 --min-confidence 1', [
    ['Label 1', ENTER],
    ['Pattern 1', UP + ENTER],
  ]);
  expect([ending, existsSync(at('out.labels.csv'))]).toEqual([0, false]);
});

test.each([
  ['Label 2', CTRL_C + CTRL_C, 130, 2],
  ['Label 2', 'SIGINT', 'SIGINT', 2],
  ['Label 2', 'SIGHUP', 'SIGHUP', 2],
  ['Pattern 1', CTRL_C + UP + ENTER, 130, 1],
])('labels outlast an end at "%s" by %j, and overwrite nothing', async (text, action, ending, labels) => {
  const at = scratch({ 'out.labels.csv': 'earlier' });
  // The second Enter comes before its row is shown, so it must not vouch for it.
  const steps: [string, string][] = [
    ['Label 1', ENTER + ENTER],
    [text, action],
  ];
  const stopped = await cleanAtTerminal(at, `--labels ${labels} --min-confidence 1`, steps);
  expect(stopped).toMatchObject({ ending, report: false });
  expect(stopped.screen).toContain(
    `Kept 1 labelled row. To go on, add --label-file out.labels-2.csv --labels ${labels}`,
  );
  expect(readFileSync(at('out.labels.csv'), 'utf8')).toBe('earlier');

  const { report } = await cleanAtTerminal(at, '--label-file out.labels-2.csv --min-confidence 1');
  expect(report.labelledRows).toEqual([Number(/Label 1 of \d: row (\d+)/.exec(stopped.screen)[1]) - 1]);
});
