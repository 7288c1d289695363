import { PassThrough, type Readable, type Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { clearProgress } from './progress-line';

export interface Terminal {
  readonly input: Readable;
  readonly output: Writable & { readonly rows?: number; readonly columns?: number };
}

/** Readline would suspend the process, and never read again once it was resumed. */
const CTRL_Z = '\x1a';
/** After each control key, such as Enter and Ctrl+C, but not inside the escape sequence of an arrow. */
const AFTER_LAST_KEY = /(?<=\p{Cc})(?![[O])|(?<=\r)/u;

/**
 * A prompt drops whatever keys reach it together with the one that ends it, as those of a quick typist or a slow
 * connection do. So `press` holds back what follows such a key until the next prompt is listening.
 */
export function pacedInput(): { input: Readable; press(keys: string): void } {
  const input = new PassThrough();
  let passed = Promise.resolve();
  function press(keys: string) {
    for (const run of keys.replaceAll(CTRL_Z, '').split(AFTER_LAST_KEY))
      passed = passed.then(() => setImmediate()).then(() => void input.write(run));
  }
  return { input, press };
}

/** Keys that are left over when `converse` ends are dropped, so that none answers for a row that nobody has seen. */
export async function atTerminal<Result>(converse: (terminal: Terminal) => Promise<Result>): Promise<Result> {
  const { input, press } = pacedInput();
  clearProgress();
  process.stdin.setRawMode(true).setEncoding('utf8').on('data', press).resume();
  try {
    return await converse({ input, output: process.stderr });
  } finally {
    process.stdin.off('data', press).setRawMode(false).pause();
  }
}
