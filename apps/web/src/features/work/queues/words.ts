import { duration } from '@/features/work/jobs/words';

const KIND_TITLES: Record<string, string | undefined> = {
  import: 'Importing',
  sample: 'Choosing rows to label',
  clean: 'Cleaning',
  column: 'Cleaning one column',
  agent: 'A job’s program',
  route: 'Routing tasks',
  dedupe: 'Finding duplicates',
  request: 'Answering a request',
  download: 'Writing a download',
  send: 'Sending a release',
  outside: 'An outside agent’s task',
};

/** The server says which kinds there are. One that has no title goes by its name. */
export const kindTitle = (kind: string): string => KIND_TITLES[kind] ?? kind;

export const elapsed = (seconds: number): string =>
  seconds < 60 ? `${Math.floor(seconds)} s` : duration(seconds / 60);
