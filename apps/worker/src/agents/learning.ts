import { LABEL_GOAL } from '@emend/core/methods';
import { refuseTooManyFlags } from '@emend/core/worker';
import type { MethodName, Watch } from '@emend/engine';
import {
  type Agent,
  type AgentAnswer,
  type AgentView,
  FindingList,
  type FindingLists,
  type Flag,
  maskOfRows,
  valueAt,
} from '@emend/table';
import { openBriefed } from '../briefing';
import { overGaps } from '../cleaners';
import { presentIn } from '../dense-rows';
import type { Workshop } from './workshop';

/** A method reads the table as it was imported, so what it says of a cell that has changed since is out of date. */
function stillTrue({ current, imported, cells }: AgentView, found: readonly FindingLists[]): AgentAnswer {
  const lists = found.map(({ flags, proposals }, column) => {
    const asked = maskOfRows(cells[column]);
    const holds = (row: number) =>
      asked[row] === 1 && valueAt(current.columns[column], row) === valueAt(imported.columns[column], row);
    const holding = <Item extends Flag>(list: FindingList<Item>) =>
      list.where((place) => holds(list.rows[place]));
    return { flags: holding(flags), proposals: holding(proposals) };
  });
  // Before each becomes an object.
  refuseTooManyFlags(lists.map(({ flags }) => flags));
  return lists.map(({ flags, proposals }) => ({ flags: [...flags], proposals: [...proposals] }));
}

/** A cleaning method as an agent. It learns from the table's labelled rows. */
export function learningAgent(
  method: MethodName,
  { openCleaner, scheduler, briefing }: Workshop,
): Required<Agent<Watch>> {
  function clean(view: AgentView, watch?: Watch) {
    const { cacheKey, seed, imported, labels } = view;
    const cleaner = openCleaner({
      present: presentIn(view),
      cacheKey,
      method,
      seed,
      briefing,
      readTable: async () => imported,
    });
    return cleaner.clean(labels, watch);
  }
  return {
    detect: async (view, watch) => stillTrue(view, await clean(view, watch)),
    async repair(view, watch) {
      const own = await clean(view, watch);
      const foreign = view.cells.map((rows, column) => {
        return view.areFlagged ? rows.filter((row) => own[column].flags.placeOf(row) < 0) : [];
      });
      if (foreign.every((rows) => rows.length === 0)) return stillTrue(view, own);

      // Others have flagged cells that it took to be right. It takes their word, and looks for the best repair.
      const knownErrors = own.map(({ flags }, column) =>
        [...flags.rows, ...foreign[column]].sort((a, b) => a - b),
      );
      const told = await overGaps(presentIn(view), (rows) => {
        const options = {
          seed: view.seed,
          budget: LABEL_GOAL,
          scheduler,
          knownErrors: knownErrors.map((errors) => rows.placesOf(errors)),
        };
        return openBriefed(method, rows.table(view.imported), options, briefing);
      }).clean(view.labels, watch);
      const merged = own.map(({ proposals }, column) => {
        const rows = new Set(foreign[column]);
        const all = told[column].proposals;
        const added = all.where((place) => rows.has(all.rows[place]));
        return { flags: new FindingList<Flag>(), proposals: proposals.with(added) };
      });
      return stillTrue(view, merged);
    },
  };
}
