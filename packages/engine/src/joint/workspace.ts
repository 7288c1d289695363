import type { Table } from '@emend/table';
import type { Determinant } from './context/determinants';
import type { TallyStore } from './context/votes';
import { RuleStore } from './rules/rule-store';
import { Lexicon } from './values/lexicon';
import type { ValueProfile } from './values/value-profile';

/** All that labels cannot change, as plain data in shared memory. Each list is by column. */
export interface Survey {
  /** Tells one cleaner's survey from another's, since a thread gets a new copy with every task. */
  readonly id: number;
  readonly profiles: readonly ValueProfile[];
  readonly determinants: readonly (readonly Determinant[])[];
  /** A bit for each row that is wrong, when that is given. */
  readonly knownErrors?: readonly Uint32Array[];
}

/** What a thread keeps between tasks. It saves work, and never changes a result. */
export interface Workspace {
  readonly survey: Survey;
  readonly lexicons: readonly Lexicon[];
  readonly rules: readonly RuleStore[];
  readonly tallies: readonly TallyStore[];
}

const workspaces = new WeakMap<Table, Workspace>();

export function workspaceFor(table: Table, survey: Survey): Workspace {
  const known = workspaces.get(table);
  if (known?.survey.id === survey.id) return known;
  const workspace = {
    survey,
    lexicons: table.columns.map((column, index) => new Lexicon(column, survey.profiles[index])),
    rules: table.columns.map(() => new RuleStore()),
    tallies: table.columns.map((): TallyStore => new Map()),
  };
  workspaces.set(table, workspace);
  return workspace;
}
