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
import { departedOf, presentIn } from '../dense-rows';
import { scopeOf } from '../desk';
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
  { openDesk, scheduler, briefing }: Workshop,
): Required<Agent<Watch>> {
  function deskFor(view: AgentView) {
    const { cacheKey, seed, imported, labels } = view;
    const present = presentIn(view);
    const settings = { method, seed, departed: departedOf(present, labels) };
    return openDesk({
      ...settings,
      scope: scopeOf(cacheKey, settings, briefing),
      header: imported.header,
      present,
      readColumn: (position) => imported.columns[position],
    });
  }
  const clean = (view: AgentView, watch?: Watch) => deskFor(view).clean(view.labels, briefing, watch);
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
      const desk = deskFor(view);
      const { rows } = desk;
      const options = {
        seed: view.seed,
        budget: LABEL_GOAL,
        scheduler,
        knownErrors: knownErrors.map((errors) => rows.placesOf(errors)),
      };
      const cleaner = openBriefed(method, await desk.read(), options, await desk.check(briefing));
      const told = (await cleaner.clean(rows.labels(view.labels), watch)).map(rows.restore);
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
