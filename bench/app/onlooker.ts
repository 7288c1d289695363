import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from './client';
import { type Memory, readMemory } from './memory';
import { PAGE, timed } from './timings';

const PAGE_EVERY_MS = 100;
const MEMORY_EVERY_MS = 500;
const TABLES = ['this table', 'another table'] as const;

const totalOf = (memory: Memory) => memory.web + memory.worker + memory.Postgres;
const verdict = (figure: number, limit: number) => `${figure <= limit ? 'Holds' : 'MISSED'}: ${limit}`;

/** The worst that was seen while one thing went on. */
interface Stage {
  readonly name: string;
  readonly slowest: Partial<Record<(typeof TABLES)[number], number>>;
  memory: Memory;
}

/** A second person who keeps reading pages of the grid, and a watch on the memory of every process. */
export class Onlooker {
  private readonly stages: Stage[] = [];
  private readonly loops: Promise<void>[] = [];
  private isStopped = false;

  constructor(
    private readonly reader: Client,
    dataFolder: string,
  ) {
    this.begin('Nothing');
    this.repeat(MEMORY_EVERY_MS, async (stage) => {
      const memory = await readMemory(dataFolder);
      if (totalOf(memory) > totalOf(stage.memory)) stage.memory = memory;
    });
  }

  /** Names what goes on from now. */
  begin(name: string): void {
    this.stages.push({ name, slowest: {}, memory: { web: 0, worker: 0, Postgres: 0 } });
  }

  read(which: (typeof TABLES)[number], tableId: string): void {
    this.repeat(PAGE_EVERY_MS, async ({ slowest }) => {
      const ms = await timed(() => this.reader.call('readRows', { tableId, ...PAGE }));
      slowest[which] = Math.max(slowest[which] ?? 0, Math.round(ms));
    });
  }

  private repeat(pauseMs: number, look: (stage: Stage) => Promise<void>): void {
    const loop = (async () => {
      for (; !this.isStopped; await sleep(pauseMs)) await look(this.stages[this.stages.length - 1]);
    })();
    // Its failure is thrown by `stop`.
    loop.catch(() => {});
    this.loops.push(loop);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all(this.loops);
  }

  report(limits: { pageMs: number; megabytes: number }): void {
    const line = (name: string, cells: readonly unknown[]) =>
      console.log(name.padEnd(30) + cells.map((cell) => `${cell ?? ''}`.padStart(14)).join(''));
    line('\nSlowest page (ms), memory (MB) ', [...TABLES, 'web', 'worker', 'Postgres', 'in all']);
    for (const { name, slowest, memory } of this.stages) {
      const megabytes =
        totalOf(memory) > 0 ? [...Object.values(memory), totalOf(memory)].map(Math.round) : [];
      line(name, [...TABLES.map((which) => slowest[which]), ...megabytes]);
    }
    const judge = (what: string, limit: number, figureOf: (stage: Stage) => number) => {
      const [worst] = this.stages.toSorted((a, b) => figureOf(b) - figureOf(a));
      const figure = Math.round(figureOf(worst));
      console.log(`${what}: ${figure}, during “${worst.name}”  ${verdict(figure, limit)}`);
    };
    for (const which of TABLES)
      judge(
        `Another person's slowest page of ${which}, ms`,
        limits.pageMs,
        ({ slowest }) => slowest[which] ?? 0,
      );
    judge('Most memory of all processes, MB', limits.megabytes, ({ memory }) => totalOf(memory));
  }
}
