import { counted } from '@emend/text/words';
import {
  Eye,
  ListChecks,
  type LucideIcon,
  MessageSquareReply,
  MessageSquareWarning,
  PencilLine,
  Tag,
  TriangleAlert,
} from 'lucide-react';
import { OUTCOMES } from '@/features/cleaning/rules/outcomes';
import type { Output } from '@/server/calls';

export interface Line {
  readonly href: string;
  readonly title: string;
  readonly source: string;
  /** Why it came to this person. */
  readonly reason: string;
  readonly amount?: string;
}

export interface LineGroup {
  readonly title: string;
  readonly Icon: LucideIcon;
  readonly lines: readonly Line[];
  /** Leads through all of its tasks, one after another. */
  readonly start?: { readonly href: string; readonly action: string };
}

/** The inbox by role, most pressing first. */
export function groupsOf({
  repair,
  validate,
  label,
  watch,
  uncovered,
  disputes,
}: Output<'getInbox'>): LineGroup[] {
  const queue = (kind: 'repair' | 'validate', lines: typeof repair) =>
    lines.map(({ jobId, jobName, tableName, columnId, columnTitle, reason, taskCount }) => ({
      href: `/work/${kind}?job=${jobId}&column=${columnId}`,
      title: columnTitle,
      reason,
      source: `${tableName} · ${jobName}`,
      amount: counted(taskCount, 'task'),
    }));
  const disputed = (isAnswered: boolean) =>
    disputes
      .filter(({ outcome }) => (outcome !== null) === isAnswered)
      .map(({ id, datasetId, ruleId, ruleName, tableName, author, note, outcome, answerer, answer }) => ({
        href: `/datasets/${datasetId}/rules/${ruleId}#${id}`,
        title: ruleName,
        source: tableName,
        reason: outcome
          ? `${answerer} ${OUTCOMES[outcome].deed}. ${answer ?? ''}`
          : `${author} disputes it: ${note}`,
      }));
  const groups: LineGroup[] = [
    {
      title: 'To repair',
      Icon: PencilLine,
      lines: queue('repair', repair),
      start: { href: '/work/repair', action: 'Start repairing' },
    },
    {
      title: 'To validate',
      Icon: ListChecks,
      lines: queue('validate', validate),
      start: { href: '/work/validate', action: 'Start validating' },
    },
    {
      title: 'To label',
      Icon: Tag,
      lines: label.map(({ tableId, tableName, jobName, rowCount }) => ({
        href: `/tables/${tableId}/label`,
        title: tableName,
        source: jobName,
        amount: counted(rowCount, 'row'),
        reason: 'The job’s programs wait for labelled rows, which all curators share.',
      })),
      start: label[0] && { href: `/tables/${label[0].tableId}/label`, action: 'Start labelling' },
    },
    { title: 'Disputes to answer', Icon: MessageSquareWarning, lines: disputed(false) },
    {
      title: 'Needs a person',
      Icon: TriangleAlert,
      lines: uncovered.map(({ datasetId, datasetName, jobId, jobName, taskCount }) => ({
        href: `/datasets/${datasetId}/jobs/${jobId}`,
        title: jobName,
        source: datasetName,
        amount: counted(taskCount, 'task'),
        reason: 'Nobody has this work. The job’s page says why.',
      })),
    },
    {
      title: 'To watch',
      Icon: Eye,
      lines: watch.map(({ tableId, tableName, jobName }) => ({
        href: `/tables/${tableId}`,
        title: tableName,
        source: jobName,
        reason: 'The job acts on your reports. Choose a cell that looks wrong, and report it.',
      })),
    },
    { title: 'Answers to your disputes', Icon: MessageSquareReply, lines: disputed(true) },
  ];
  return groups.filter(({ lines }) => lines.length > 0);
}
