import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { MethodName } from '@emend/engine';
import { generateFiles } from './generate';

export interface Plan {
  readonly method: MethodName;
  readonly rows: number;
  readonly columns: number;
  readonly threads: number;
  /** The command's, which decides the rows that get labelled. The table is the same for all. */
  readonly seed: number;
}

export interface Cost {
  readonly seconds: number;
  readonly cpuSeconds: number;
  /** The most that the process, with all its threads, has held so far. */
  readonly peakMegabytes: number;
}

export interface Outcome extends Plan, Cost {
  readonly stages: Record<string, Cost>;
  readonly detection: number;
  readonly repair: number;
  /** Of the cleaned file. */
  readonly digest: string;
}

export const PROBE = new URL('./probe.js', import.meta.url).href;

function f1Of(task: string, printed: string): number {
  const f1 = new RegExp(`^${task} .* F1 (\\S+)$`, 'm').exec(printed)?.[1];
  if (f1 === undefined) throw new Error(`The command printed no score for ${task}:\n${printed}`);
  return Number(f1);
}

/** One `emend clean`, timed from outside, from the start of its process to the end. */
export async function runCommand(command: { folder: string; main: string }, plan: Plan): Promise<Outcome> {
  const { method, rows, columns, threads, seed } = plan;
  const { dirty, clean } = await generateFiles({ rows, columns });
  const out = join(command.folder, 'cleaned.csv');
  // Every proposal is written, so that the digest covers them all.
  const flags = Object.entries({ truth: clean, out, method, threads, seed, 'min-confidence': 0 });
  const args = ['clean', dirty, ...flags.map(([name, value]) => `--${name}=${value}`)];
  const start = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', PROBE, command.main, ...args]);
  const seconds = (performance.now() - start) / 1000;
  const stages: Outcome['stages'] = JSON.parse(stdout.slice(stdout.lastIndexOf('\n{')));
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(out)) digest.update(chunk);
  return {
    ...plan,
    stages,
    seconds,
    cpuSeconds: Object.values(stages).reduce((sum, stage) => sum + stage.cpuSeconds, 0),
    peakMegabytes: Math.max(...Object.values(stages).map((stage) => stage.peakMegabytes)),
    detection: f1Of('Detection', stdout),
    repair: f1Of('Repair', stdout),
    digest: digest.digest('hex'),
  };
}
