import { EXIT_CODES } from './failure';

const FILE = {
  done: 'the output was written',
  failed: 'a file cannot be read, used or written',
};
const SERVER = { done: 'stopped by Ctrl+C or SIGTERM', failed: 'it could not start, or a part of it died' };

const OUTCOMES: Record<string, typeof FILE> = {
  emend: { done: 'done', failed: 'it could not be done, for the reason printed' },
  serve: SERVER,
  worker: SERVER,
  migrate: { done: 'the database is up to date', failed: 'it cannot be reached, or migrated' },
  clean: FILE,
  dedupe: FILE,
  convert: FILE,
  apply: FILE,
  check: { done: 'the file passes', failed: 'it breaks a type or a rule of the recipe' },
  verify: { done: 'the pack verifies', failed: 'it does not, or cannot be read' },
  agent: {
    done: 'with --once, every task was done',
    failed: 'one was not, or Emend or the cache cannot be used',
  },
  backup: { done: 'the backup was written', failed: 'the database cannot be read, or the file written' },
  recover: { done: 'the link was made', failed: 'there is no such account, or no database' },
  restore: {
    done: 'the backup was restored',
    failed: 'the file or the database was refused, and nothing restored',
  },
};

/** The end of a command's `--help`. */
export function exitCodeHelp(command: string): string {
  const outcome = OUTCOMES[command];
  const meanings: (readonly [number, string])[] = [
    [0, outcome.done],
    [EXIT_CODES.file, outcome.failed],
    [EXIT_CODES.usage, 'the arguments or settings are wrong'],
  ];
  if (command === 'check') meanings.push([EXIT_CODES.unchecked, FILE.failed]);
  if (outcome !== SERVER)
    meanings.push([EXIT_CODES.internal, 'a fault in Emend'], [EXIT_CODES.interrupted, 'interrupted']);
  return [
    '\nExit codes:',
    ...meanings.map(([code, meaning]) => `  ${String(code).padEnd(4)} ${meaning}`),
  ].join('\n');
}
