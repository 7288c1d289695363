import { z } from 'zod';
import { http } from './http';

const taskSchema = z.object({
  id: z.uuid(),
  work: z.string(),
  table: z.string(),
  columns: z.array(z.object({ id: z.int(), name: z.string() })),
  deadline: z.iso.datetime(),
  areFlagged: z.boolean(),
  isValidated: z.boolean(),
});

const cellSchema = z.object({ row: z.int(), column: z.int(), value: z.string(), asked: z.boolean() });
const pageSchema = z.object({ items: z.array(cellSchema), nextCursor: z.string().nullable() });

export type Task = z.output<typeof taskSchema>;
export type Cell = z.output<typeof cellSchema>;

const REQUEST_TIMEOUT_MS = 120_000;

/** The routes of docs/outside-agents.md. */
export function connectToEmend(url: string, key: string) {
  const api = http.extend({
    prefixUrl: new URL('/api/v1/agent', url),
    headers: { Authorization: `Bearer ${key}` },
    timeout: REQUEST_TIMEOUT_MS,
  });
  return {
    claim: async () => z.object({ task: taskSchema.nullable() }).parse(await api.post('claim').json()).task,

    /** The job's cells in each row that has one that is asked about. */
    async askedRows({ id }: Task): Promise<Cell[][]> {
      const rows = new Map<number, Cell[]>();
      for (let cursor: string | null = ''; cursor !== null; ) {
        const searchParams = { all: true, ...(cursor && { cursor }) };
        const page = pageSchema.parse(await api.get(`tasks/${id}/cells`, { searchParams }).json());
        for (const { row, asked } of page.items) if (asked) rows.set(row, []);
        for (const cell of page.items) rows.get(cell.row)?.push(cell);
        cursor = page.nextCursor;
      }
      return [...rows.values()];
    },

    answer: ({ id }: Task, proposals: readonly object[]) =>
      api.post(`tasks/${id}/answer`, { json: { proposals } }).json<{ recorded: number }>(),

    fail: ({ id }: Task, message: string) => api.post(`tasks/${id}/failure`, { json: { message } }).json(),
  };
}

export type Emend = ReturnType<typeof connectToEmend>;
