import { Refusal, type Services } from '@emend/core';
import {
  parentLost,
  publishColumn,
  publishStudy,
  readColumnInput,
  readPresentRows,
  readShared,
} from '@emend/core/worker';
import { type ColumnJob, ENGINE_VERSION, type Memory } from '@emend/engine';
import type { CheckedBriefing } from './briefing';
import { BRIEFING, type Desk, type OpenDesk } from './desk';
import type { Handler } from './handler';
import { requestFor, type TableView } from './table-desk';

/** Raise it whenever a child's question or answer changes shape. */
export const QUESTION_FORMAT = 1;

/** What a child is asked. One with a `columnId` cleans that column, and any other studies. */
export interface ColumnQuestion {
  readonly format: number;
  readonly view: TableView;
  readonly job: ColumnJob;
}

/** Looks on the desk, then among what the table's child runs have stored, and only then does the work. */
export const sharingIn =
  (services: Services, tableId: string, desk: Desk): Memory['share'] =>
  <Value>(key: string, work: () => Promise<Value>) =>
    desk.keep(key, async () => {
      const shared = await readShared(services, tableId, desk.request.scope, key);
      return shared ? (shared.get(key) as Value) : work();
    });

/** One child of a large cleaning run. It reads no label, and only the columns that its question names. */
export const runColumn =
  (services: Services, openDesk: OpenDesk): Handler =>
  async (run, watch) => {
    const input = await readColumnInput(services, run);
    const [{ table }, question] = [input, input.question as ColumnQuestion | null];
    if (run.engineVersion !== ENGINE_VERSION || question?.format !== QUESTION_FORMAT) {
      throw new Refusal(
        'conflict',
        'The workers run different releases of Emend. Update them all, and run again.',
      );
    }
    const { view, job } = question;
    const { mask: present } = await readPresentRows(services, table);
    const desk = openDesk(requestFor(services, { table, present }, view));
    const share = sharingIn(services, table.id, desk);
    const briefing = await share<CheckedBriefing>(BRIEFING, () => Promise.reject(parentLost()));
    const cells = await desk.read(job.reads);
    if (run.columnId !== null) {
      const result = await desk.open(cells, briefing, share).cleanColumn(job, watch);
      await publishColumn(services, run, table, result);
      services.log.info({ runId: run.id, parentId: run.parentId }, 'Cleaned a column');
      return;
    }
    const shares = new Map<string, unknown>();
    const note: Memory['share'] = async (key, work) => {
      const value = await share(key, work);
      shares.set(key, value);
      return value;
    };
    await desk.open(cells, briefing, note).study(job);
    await publishStudy(services, run, shares);
  };
