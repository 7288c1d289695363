import { PassThrough } from 'node:stream';
import { pacedInput, type Terminal } from '../terminal';

export const [ENTER, UP, DOWN, CTRL_C, CTRL_D, CTRL_U] = ['\r', '\x1b[A', '\x1b[B', '\x03', '\x04', '\x15'];

/** Answers the prompts of `ask` with keys that all arrive at once, as the quickest typist's would. */
export async function converse<Answer>(
  keys: readonly string[],
  ask: (terminal: Terminal) => Promise<Answer>,
) {
  const { input, press } = pacedInput();
  const output = new PassThrough();
  let screen = '';
  output.on('data', (chunk) => {
    screen += chunk;
  });
  const asked = ask({ input, output }).catch((error) => error);
  press(keys.join(''));
  return { answer: await asked, screen };
}
