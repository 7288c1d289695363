import type { CellStatus } from '@emend/core';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { STATUSES, StatusIcon } from '@/ui/cell/status';
import { toggled } from '@/ui/fields';
import { Link } from '@/ui/link';
import { Loading, Notice } from '@/ui/states';
import { Choice } from './choices';
import { FacetSense } from './facet-sense';
import { useGridView } from './use-grid-view';
import { useViewQuery } from './use-view-query';

export const Uncounted = ({ error }: { error: Error | null }) =>
  error ? <Notice tone="warn">{error.message}</Notice> : <Loading text="Counting…" />;

/** The states chosen for a column or, with none, for any cell of a row. */
export function useStateFacet(columnId?: number) {
  const { facetOn, setFacet } = useGridView();
  const subject = { kind: 'state', columnId } as const;
  const facet = facetOn(subject);
  function choose(status: CellStatus, isChosen: boolean) {
    const values = toggled(facet?.values ?? [], status, isChosen);
    setFacet(subject, values.length > 0 ? { ...subject, ...facet, values } : null);
  }
  return { facet, choose };
}

export function StateChoices(props: { states: Output<'countStateFacet'>; most?: number; columnId?: number }) {
  const { states, columnId, most = Math.max(...states.map(({ count }) => count)) } = props;
  const { facet, choose } = useStateFacet(columnId);
  const isChosen = (status: CellStatus) => facet?.values.includes(status) ?? false;
  const shown = states.filter(({ status, count }) => columnId === undefined || count > 0 || isChosen(status));
  return (
    <>
      {shown.map(({ status, count }) => (
        <Choice
          key={status}
          {...{ count, most }}
          isChosen={isChosen(status)}
          isExcluded={facet?.exclude}
          onChange={(isIn) => choose(status, isIn)}
        >
          <span className="flex items-center gap-1.5">
            <StatusIcon status={status} decorative />
            {STATUSES[status].title}
          </span>
        </Choice>
      ))}
      <FacetSense facet={facet} />
    </>
  );
}

export function StateFacet() {
  const { data, error } = useViewQuery('countStateFacet', {});
  if (!data) return <Uncounted error={error} />;
  return (
    <div>
      <p className="mb-1 text-muted text-xs">Rows with a cell that is</p>
      <StateChoices states={data} />
    </div>
  );
}

export function RuleFacets() {
  const { dataset } = useTableState();
  const { facetOn, setFacet } = useGridView();
  const { data: rules, error } = useViewQuery('countRuleFacets', {});
  if (!rules) return <Uncounted error={error} />;
  if (rules.length === 0) {
    return (
      <p className="text-muted text-xs">
        This table has no{' '}
        <Link href={`/datasets/${dataset.id}/rules`} className="text-accent underline">
          rules
        </Link>{' '}
        yet.
      </p>
    );
  }
  const most = Math.max(...rules.map(({ count }) => count ?? 0));
  return (
    <div>
      <p className="mb-1 text-muted text-xs">Rows that break</p>
      {rules.map(({ id: ruleId, name, count, error }) => {
        const subject = { kind: 'rule', ruleId } as const;
        const facet = facetOn(subject);
        return (
          <div key={ruleId}>
            <Choice
              {...{ count, most }}
              title={name}
              obstacle={error}
              isChosen={facet !== undefined}
              isExcluded={facet?.exclude}
              onChange={(isChosen) => setFacet(subject, isChosen ? subject : null)}
            >
              {name}
            </Choice>
            <FacetSense facet={facet} />
          </div>
        );
      })}
    </div>
  );
}
