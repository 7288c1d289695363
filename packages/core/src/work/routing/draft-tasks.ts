import { mayBeAsked, type Work } from '@emend/policy';
import { approversOf, subjectOf } from '../../ledger/subject';
import { ANYONE } from '../jobs/definition';
import type { CellTaskKind } from '../tasks/finish-tasks';
import { minutesFor } from '../tasks/minutes';
import type { Need } from './find-needs';
import { inspectsPicks } from './live-jobs';
import { candidatesFor, type Member } from './roster';

/** A task before it has a person. */
export interface Draft extends Work {
  readonly kind: CellTaskKind;
  readonly tableId: string;
  readonly columnTitle: string;
  readonly weight: number;
  /** The stored task, if there is one. */
  readonly id?: number;
  /** Why it once went to `returnTo`, if it returns after an undo. */
  readonly formerReason?: string;
}

function peopleInvolved({ step, snapshot, row, state }: Need) {
  const subject = subjectOf(snapshot, row, state);
  return step === 'validate'
    ? { subject, authors: subject.authors, involved: subject.involved }
    : { subject, authors: [], involved: approversOf(state, state.value) };
}

/** A report weighs as much as its author's expertise, and a program's flag as much as its confidence. */
function weightOf({ state, since, rank }: Need): number {
  if (rank !== undefined) return 1 / (1 + rank);
  const flags = state.history.filter(({ kind, version }) => kind === 'flagged' && version <= since);
  if (flags.length < 2) return flags[0]?.confidence ?? 0;
  const latest = flags.filter(({ value }) => value === flags.at(-1)?.value);
  const bySource = new Map(latest.map(({ factorSetId, confidence }) => [factorSetId, confidence ?? 0]));
  return [...bySource.values()].reduce((sum, weight) => sum + weight, 0);
}

/** Needs of one kind and in one column that make one task, and whose work they are. */
interface Group {
  readonly needs: Need[];
  readonly authors: Set<string>;
  readonly involved: Set<string>;
}

function draftOf({ needs, authors, involved }: Group): Draft {
  const [{ step, table, column, returnTo }] = needs;
  const kind = step as CellTaskKind;
  return {
    kind,
    returnTo,
    tableId: table.id,
    column: column.id,
    columnTitle: column.title,
    rows: needs.map(({ row }) => row),
    minutes: minutesFor(kind, needs.length),
    weight: needs.reduce((heaviest, need) => Math.max(heaviest, weightOf(need)), 0),
    authors: [...authors],
    involved: [...involved],
  };
}

/** Cells make one task if they share a program's pattern or a person's one action, and the same people know them. */
export function taskDrafter(roster: readonly Member[]): (needs: readonly Need[]) => Draft[] {
  const knowingSomeRows = (kind: CellTaskKind) =>
    candidatesFor(roster, ANYONE, kind).filter(({ knowledge }) => knowledge.some(({ rows }) => rows));
  const specialists = { repair: knowingSomeRows('repair'), validate: knowingSomeRows('validate') };

  function groupKeyOf(need: Need, { subject, authors }: ReturnType<typeof peopleInvolved>): Need | string {
    const { step, column, row, state, returnTo } = need;
    const isSampled = need.rank !== undefined && inspectsPicks(need.job);
    if (column.isProtected || isSampled || state.history.length === 0) return need;
    const action =
      step === 'validate' && subject.kind === 'repair' && state.write?.personId && state.write.version;
    const likeness = subject.pattern ?? action;
    if (!likeness) return need;
    const whoKnows = specialists[step as CellTaskKind].map((person) =>
      Number(mayBeAsked(person, column.id, row)),
    );
    // Only the last part is free text.
    return `${step}/${column.id}/${subject.kind}/${subject.isTidying}/${authors}/${returnTo}/${whoKnows.join('')}/${typeof likeness}/${likeness}`;
  }

  return (needs) => {
    const groups = new Map<Need | string, Group>();
    for (const need of needs) {
      const people = peopleInvolved(need);
      const key = needs.length === 1 ? need : groupKeyOf(need, people);
      const group = groups.get(key) ?? { needs: [], authors: new Set(), involved: new Set() };
      if (group.needs.push(need) === 1) groups.set(key, group);
      for (const id of people.authors) group.authors.add(id);
      for (const id of people.involved) group.involved.add(id);
    }
    return [...groups.values()].map(draftOf);
  };
}
