'use client';

import { useQueryStates } from 'nuqs';
import { Page } from '@/ui/page';
import { Tabs } from '@/ui/tabs';
import { CellList, useFigureCells } from './cell-list';
import { type Figure, figureParams } from './figure-params';

const TITLES: Record<Figure['show'], string> = {
  outcomes: 'Judged work',
  credits: 'Judged work',
  flags: 'Flags',
  repairs: 'Repairs',
  verdicts: 'Verdicts',
  opinions: 'Verdicts on cells that others judged too',
  audit: 'Cells drawn for an audit',
  open: 'Open tasks',
  uncovered: 'Uncovered tasks',
  done: 'Tasks done',
  given: 'Tasks that used the budget',
};
const CREDIT_TITLES = { detect: 'Judged findings', repair: 'Judged repairs', validate: 'Judged verdicts' };

function titleOf({ show, work, method, isRight }: Figure): string {
  if (['credits', 'outcomes'].includes(show) && work) return CREDIT_TITLES[work];
  if (method) return `Repairs ${isRight ? 'accepted' : 'rejected'} in review`;
  return (TITLES[show] ?? 'Cells') + (work ? ` to ${work}` : '');
}

const SIDES = [
  { value: 'null', title: 'All' },
  { value: 'false', title: 'Wrong' },
  { value: 'true', title: 'Right' },
];

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The cells behind whichever figure the address names. */
export function CellsScreen() {
  const [params, setParams] = useQueryStates(figureParams);
  // The use-case checks these parameters.
  const figure = Object.fromEntries(
    Object.entries(params).filter(([, value]) => value !== null),
  ) as unknown as Figure;
  const cells = useFigureCells(figure);
  const { since, until, show } = figure;
  const about = cells.status.data?.about;
  const slice = about && since && until ? [dates.formatRange(new Date(since), new Date(until))] : [];
  return (
    <Page title={titleOf(figure)} text={[...(about ?? []), ...slice].join(' · ')}>
      {['outcomes', 'credits', 'audit'].includes(show) ? (
        <Tabs
          label="Verdict"
          value={`${params.isRight}`}
          tabs={SIDES}
          onChange={(side) => Promise.all([setParams({ isRight: JSON.parse(side) }), cells.pages.restart()])}
        >
          <CellList {...cells} />
        </Tabs>
      ) : (
        <CellList {...cells} />
      )}
    </Page>
  );
}
