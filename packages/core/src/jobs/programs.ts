import { RULE_PROGRAMS } from '../rules/rule-programs';

export type ProgramWork = 'detect' | 'repair';

/** A program that a job can name. To this package it is only that: the worker knows what it does. */
export interface Program {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly does: readonly ProgramWork[];
  /** It waits until curators have labelled the job's number of rows. */
  readonly learns?: boolean;
  /** The agent that does its work and is credited with it, if it has none of its own. */
  readonly actsAs?: Pick<Program, 'id' | 'name'>;
}

export const BUILT_IN_PROGRAMS: readonly Program[] = [
  {
    id: 'joint',
    name: 'Joint model',
    description: 'Finds and repairs errors, from the table’s own regularities and labelled rows.',
    does: ['detect', 'repair'],
    learns: true,
  },
  {
    id: 'raha',
    name: 'Raha',
    description: 'Finds errors like those in labelled rows.',
    does: ['detect'],
    learns: true,
  },
  {
    id: 'baran',
    name: 'Baran',
    description: 'Repairs cells as labelled rows were repaired.',
    does: ['repair'],
    learns: true,
  },
  {
    id: 'duplicates',
    name: 'Duplicate finder',
    description: 'Finds cells that differ from those of a likely duplicate, and repairs them to agree.',
    does: ['detect', 'repair'],
  },
  ...RULE_PROGRAMS,
];
