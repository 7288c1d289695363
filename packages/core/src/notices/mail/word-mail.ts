import { counted, figure } from '@emend/text/words';
import { rolesByDataset } from '../../access/roles';
import { readHiddenIds } from '../../platform/table/visibility';
import type { SignedInContext } from '../../platform/use-case';
import { readReports } from '../../work/reports/list-reports';
import { getInbox } from '../../work/tasks/get-inbox';
import { myTasks } from '../../work/tasks/my-tasks';
import { datasetOf, factsOf, linkTo, type StoredEvent } from '../deliveries/attempt';
import { headlineOf, inLine, quoted } from '../deliveries/headline';
import { TOPIC_OF } from './topics';

interface Letter {
  readonly subject: string;
  readonly paragraphs: readonly string[];
}

/** Null where there is no longer anything to tell this reader. */
type Wording = (reader: SignedInContext, event: StoredEvent) => Promise<Letter | null>;

const MAX_LINES = 20;

const listOf = (lines: readonly string[]) =>
  [...lines.slice(0, MAX_LINES), ...(lines.length > MAX_LINES ? ['and more'] : [])]
    .map((line) => `- ${line}`)
    .join('\n');

const passwordLink: Wording = async ({ vault }, event) => {
  const { sealedLink, reason, expiresAt } = factsOf('password.link', event);
  if (expiresAt <= Date.now()) return null;
  const opening = {
    invited: 'You are invited to Emend, where your team cleans its tables. Choose a password to join:',
    reset: 'An admin has made you a link to choose a new password for Emend:',
    forgotten: 'Somebody asked to reset your password for Emend. If it was not you, do nothing. If it was:',
  };
  return {
    subject: reason === 'invited' ? 'You are invited to Emend' : 'Choose a new password for Emend',
    paragraphs: [
      opening[reason],
      vault.open(sealedLink, 'The link'),
      `The link works once, until ${new Date(expiresAt).toUTCString()}. Keep it to yourself.`,
    ],
  };
};

const digest: Wording = async (reader, event) => {
  const announced = new Set(factsOf('tasks.given', event).taskIds);
  const where = { OR: [await myTasks(reader, 'repair'), await myTasks(reader, 'validate')] };
  const open = await reader.db.task.findMany({ where, select: { id: true } });
  const newCount = open.filter(({ id }) => announced.has(id)).length;
  if (newCount === 0) return null;
  const inbox = await getInbox(reader, {});
  const lines = (['repair', 'validate'] as const).flatMap((kind) =>
    inbox[kind].map(
      ({ taskCount, columnTitle, tableName, jobName }) =>
        `${figure(taskCount)} to ${kind} in ${quoted(columnTitle)} of ${quoted(tableName)}, for ${quoted(jobName)}`,
    ),
  );
  return {
    subject: `You have ${counted(newCount, 'new task')} in Emend`,
    paragraphs: ['These tasks are waiting for you:', listOf(lines), linkTo(reader, '/')],
  };
};

const reportOutcomes: Wording = async (reader, event) => {
  const { versions } = factsOf('report.settled', event);
  const reports = await readReports(reader, { tableId: event.tableId ?? '', version: { in: versions } });
  const lines = reports.flatMap(({ outcome, columnTitle, reported, value }) => {
    const cell = `${quoted(reported)} in ${quoted(columnTitle)}`;
    if (outcome === 'repaired') return `${cell} was repaired, and is now ${quoted(value)}`;
    return outcome === 'kept' ? `${cell} was found to be right` : [];
  });
  if (lines.length === 0) return null;
  const what = lines.length === 1 ? 'report' : 'reports';
  return {
    subject: `What came of your ${what} in ${quoted(reports[0].tableName)}`,
    paragraphs: [listOf(lines), linkTo(reader, '/')],
  };
};

const headlineAndDetail: Wording = async (reader, event) => {
  const [{ db, actor }, dataset] = [reader, datasetOf(event)];
  let { detail } = event;
  if (dataset) {
    const roles = (await rolesByDataset(db, actor, dataset.id)).get(dataset.id);
    if (!roles) return null;
    if ((await readHiddenIds(db, dataset.id, { id: actor.id, roles })).length > 0) detail = null;
  }
  const { text, link } = await headlineOf(reader, event);
  return { subject: text, paragraphs: [`${text}.`, ...(detail ? [inLine(detail)] : []), link] };
};

const trial: Wording = async (reader) => ({
  subject: 'A test from Emend',
  paragraphs: ['Emend can send mail. Its links lead here:', linkTo(reader, '/')],
});

const BY_TOPIC = { reports: reportOutcomes, failures: headlineAndDetail, refreshes: headlineAndDetail };

/** An event as mail, by what its owner has chosen and may see at this moment. */
export const wordMail: Wording = async (reader, event) => {
  if (event.kind === 'password.link') return passwordLink(reader, event);
  if (event.kind === 'mail.tested') return trial(reader, event);
  const mailbox = await reader.db.mailbox.findUnique({ where: { userId: reader.actor.id } });
  const topic = TOPIC_OF[event.kind];
  if (topic ? mailbox?.muted.includes(topic) : mailbox?.digest === 'never') return null;
  const letter = await (topic ? BY_TOPIC[topic] : digest)(reader, event);
  const footer = `Choose what Emend mails you: ${linkTo(reader, '/email')}`;
  return letter && { ...letter, paragraphs: [...letter.paragraphs, footer] };
};
