import { counted, figure } from '@emend/text/words';
import { TriangleAlert } from 'lucide-react';
import { duration, WORK_NAMES } from '@/features/work/jobs/words';
import { Button } from '@/ui/button';
import { money } from '@/ui/figures';
import { Section } from '@/ui/page';
import { type Job, useMayReassign } from './job';
import type { Reassignment } from './reassign-dialog';

interface Props {
  job: Job;
  onReassign: (reassignment: Reassignment) => void;
}

const NOUNS = { repair: 'repairs', validate: 'validations' };

export function Uncovered({ job, onReassign }: Props) {
  const { uncovered } = job.tasks;
  const kinds = useMayReassign(job) ? [...new Set(uncovered.map(({ kind }) => kind))] : [];
  return (
    <Section
      title="Uncovered"
      text="Nobody has these tasks. They are given out as soon as someone can take them."
      actions={kinds.map((kind) => (
        <Button
          key={kind}
          onClick={() => onReassign({ title: `Assign all uncovered ${NOUNS[kind]}`, kind, assigneeId: null })}
        >
          Assign {NOUNS[kind]}…
        </Button>
      ))}
    >
      <ul className="flex flex-col gap-1 rounded-md bg-warn-soft px-3 py-2 text-warn">
        {uncovered.map(({ kind, reason, taskCount, cellCount }) => (
          <li key={kind + reason} className="flex gap-2">
            <TriangleAlert aria-hidden="true" className="mt-0.75 size-3.5 shrink-0" />
            <span className="wrap-anywhere flex-1">{reason}</span>
            <span className="whitespace-nowrap font-medium tabular-nums">
              {counted(taskCount, 'task')} to {kind}
              {cellCount > taskCount && `, ${counted(cellCount, 'cell')}`}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function JobPeople({ job, onReassign }: Props) {
  const mayReassign = useMayReassign(job);
  return (
    <Section title="People">
      <table className="list-table whitespace-nowrap [&_td]:align-top">
        <thead>
          <tr>
            <th>Person</th>
            <th>Work</th>
            <th className="w-full">Why</th>
            <th className="text-right">Tasks done</th>
            <th className="text-right">Time</th>
            <th className="text-right">Cost</th>
            {mayReassign && <th aria-label="Actions" />}
          </tr>
        </thead>
        <tbody>
          {job.tasks.people.map(({ userId, name, kind, reasons, doneCount, taskCount, minutes, cost }) => (
            <tr key={kind + userId}>
              <td className="max-w-48 truncate font-medium">{name}</td>
              <td>{WORK_NAMES[kind]}</td>
              <td className="wrap-anywhere whitespace-normal text-muted">
                {reasons.map((reason) => (
                  <p key={reason}>{reason}</p>
                ))}
              </td>
              <td className="text-right">
                {figure(doneCount)} of {figure(taskCount)}
              </td>
              <td className="text-right">{duration(minutes)}</td>
              <td className="text-right">{money(cost)}</td>
              {mayReassign && (
                <td className="py-1! pr-0!">
                  <Button
                    small
                    look="quiet"
                    aria-label={`Reassign ${name}’s ${NOUNS[kind]}`}
                    disabled={doneCount === taskCount}
                    onClick={() =>
                      onReassign({
                        title: `Reassign ${name}’s open ${NOUNS[kind]}`,
                        kind,
                        assigneeId: userId,
                      })
                    }
                  >
                    Reassign…
                  </Button>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
