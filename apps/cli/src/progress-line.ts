import type { Progress } from '@emend/engine';

const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';
const isShown = process.stderr.isTTY && process.env.TERM !== 'dumb';
let drawn = '';

/** One line on standard error that redraws itself. Pipes and logs get none of it. */
export function showProgress({ stage, fraction }: Progress): void {
  if (!isShown) return;
  const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const percent = `${Math.round(fraction * 100)}%`.padStart(4);
  // A line that wraps cannot be redrawn.
  const line = `${bar} ${percent}  ${stage}`.slice(0, (process.stderr.columns || 80) - 1);
  if (line !== drawn) process.stderr.write(CLEAR_LINE + line);
  drawn = line;
}

export function clearProgress(): void {
  if (drawn !== '') process.stderr.write(CLEAR_LINE);
  drawn = '';
}
