import { EventEmitter } from 'node:events';
import { withConnection } from '@emend/database';
import pg from 'pg';
import { vi } from 'vitest';
import type { TestServices } from './services';

interface PlanNode {
  readonly Plans?: readonly PlanNode[];
  readonly [figure: `${'Actual' | 'Rows' | 'Shared'} ${string}`]: number | undefined;
}

const REPORT_PLANS = [
  'session_preload_libraries = auto_explain',
  ...[
    'min_duration = 0',
    'analyze = on',
    'buffers = on',
    'timing = off',
    'format = json',
    'level = notice',
  ].map((setting) => `auto_explain.log_${setting}`),
];

const ROW_FIGURES = ['Actual Rows', 'Rows Removed by Filter', 'Rows Removed by Join Filter'] as const;

/** The most rows that any one step of a plan went through, or pages that it read. */
function workOf(node: PlanNode): number {
  const rowsPerLoop = ROW_FIGURES.reduce((sum, figure) => sum + (node[figure] ?? 0), 0);
  const pages = (node['Shared Hit Blocks'] ?? 0) + (node['Shared Read Blocks'] ?? 0);
  return Math.max(rowsPerLoop * (node['Actual Loops'] ?? 0), pages, ...(node.Plans ?? []).map(workOf));
}

/** Services whose every query reports the work that it did. Postgres gathers no more statistics unless it is told to. */
export async function watchQueries({ settings, connect }: TestServices, moreSettings: string[] = []) {
  await withConnection(settings.databaseUrl, async (client) => {
    const { rows } = await client.query(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
    for (const { tablename } of rows)
      await client.query(`ALTER TABLE "${tablename}" SET (autovacuum_enabled = false)`);
    for (const setting of [...REPORT_PLANS, ...moreSettings]) {
      await client.query(`ALTER DATABASE "${client.database}" SET ${setting}`);
    }
  });
  const workByQuery = new Map<string, number>();
  const { emit } = EventEmitter.prototype;
  vi.spyOn(pg.Client.prototype, 'emit').mockImplementation(function (this: pg.Client, event, ...details) {
    const report = event === 'notice' && /^duration: .*?plan:(.*)/s.exec(details[0].message)?.[1];
    if (report) {
      const { 'Query Text': query, Plan: plan } = JSON.parse(report);
      workByQuery.set(query, Math.max(workByQuery.get(query) ?? 0, workOf(plan)));
    }
    return emit.call(this, event, ...details);
  });
  return { services: connect(), workByQuery };
}
