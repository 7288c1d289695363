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

/** The rule check is one detector whichever rules it runs, so that a rule's faults are the rule's own. */
export const RULE_CHECK = { id: 'rules', name: 'Rule check' };

/** It finds nothing itself, and is credited with nothing: it passes on the findings of the table's last run. */
export const FROM_REVIEW: Program = {
  id: 'review',
  name: 'Proposals in Review',
  description: 'Hands out what the table’s own method has already found and proposed.',
  does: ['detect', 'repair'],
};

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
  {
    id: 'rules',
    name: 'All rules',
    actsAs: RULE_CHECK,
    description: 'Flags the cells that break any of the table’s rules.',
    does: ['detect'],
  },
  {
    id: 'dependencies',
    name: 'Dependency repairer',
    description: 'Makes rows agree as the dependencies say, in the fewest changes.',
    does: ['repair'],
  },
  {
    id: 'lookup',
    name: 'Look-up repairer',
    description: 'Takes values from the tables that look-up rules point to.',
    does: ['repair'],
  },
];
