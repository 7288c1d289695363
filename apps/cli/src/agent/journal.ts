import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { Failure } from '../failure';
import { failToAccess } from '../system-error';
import { type Answer, answerSchema, parseJson } from './question';

const FIRST_LINE = JSON.stringify({ format: 'emend-llm-cache', version: 1 });
const DAY_MS = 24 * 60 * 60 * 1000;

const entrySchema = z.object({
  at: z.number(),
  requests: z.int(),
  tokens: z.int(),
  reply: z.object({ key: z.string(), answer: answerSchema.nullable() }).optional(),
});

type Entry = z.output<typeof entrySchema>;

function readEntries(path: string): Entry[] {
  let text = '';
  try {
    if (existsSync(path)) text = readFileSync(path, 'utf8');
  } catch (error) {
    failToAccess('read', path, error);
  }
  const [first, ...lines] = text.split('\n');
  if (text !== '' && first !== FIRST_LINE)
    throw new Failure('file', `${path} is not a cache that this version reads. Give --cache another name.`);
  // A crash may have cut a line short.
  return lines.flatMap((line) => entrySchema.safeParse(parseJson(line)).data ?? []);
}

/** What has been spent and answered, in a file that is only added to, so that a restart forgets neither. */
export class Journal {
  /** By question. Null for a reply that was dropped. */
  readonly answers = new Map<string, Answer | null>();
  private recent: Entry[] = [];

  constructor(private readonly path: string) {
    for (const entry of readEntries(path)) this.remember(entry);
  }

  private remember(entry: Entry): void {
    this.recent.push(entry);
    if (entry.reply) this.answers.set(entry.reply.key, entry.reply.answer);
  }

  add(entry: Entry): void {
    try {
      const start = existsSync(this.path) && statSync(this.path).size > 0 ? '' : FIRST_LINE;
      appendFileSync(this.path, `${start}\n${JSON.stringify(entry)}`, { mode: 0o600 });
    } catch (error) {
      failToAccess('write', this.path, error);
    }
    this.remember(entry);
  }

  /** In the last 24 hours. */
  spent(what: 'requests' | 'tokens'): number {
    this.recent = this.recent.filter(({ at }) => at > Date.now() - DAY_MS);
    return this.recent.reduce((sum, entry) => sum + entry[what], 0);
  }
}
