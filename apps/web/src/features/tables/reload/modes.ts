import type { Input } from '@/server/calls';

export type Mode = NonNullable<Input<'startReload'>['reload']['mode']>;

export const LOAD_MODES = ['replace', 'append', 'update'] as const satisfies Mode[];

export const MODES: Record<Mode, { title: string; text: string; done: string }> = {
  replace: {
    title: 'Replace',
    text: 'The file is the whole table. Rows that it lacks are removed.',
    done: 'loaded',
  },
  append: {
    title: 'Append',
    text: 'Every row of the file is added. The table’s rows stay as they are.',
    done: 'appended',
  },
  update: {
    title: 'Update by key',
    text: 'Rows with a known key are changed, and the others are added. None is removed.',
    done: 'loaded by key',
  },
};
