import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { SeparatorField } from '@/features/tables/explore/separator-field';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import type { FixProps } from '@/features/tables/fix-menu/fix-request';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { changeSides } from '@/ui/cell/change';
import { Checkbox, SelectField, toggled } from '@/ui/fields';
import { pageAt } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { FixFrame } from './fix-frame';
import { ListFoot, Placeholder } from './group-list';
import { useFixBasis } from './use-fix-basis';
import { ValueField } from './value-field';

const SIMILARITIES = [
  { value: 'fingerprint', label: 'The same words, whatever their order, case or accents (fingerprint)' },
  { value: 'ngram', label: 'The same letters, however they are spaced (n-gram)' },
  { value: 'oneSlip', label: 'One typing slip apart (edit distance 1)' },
  { value: 'twoSlips', label: 'Up to two typing slips apart (edit distance 2)' },
  { value: 'phonetic', label: 'The same sound, in English (phonetic)' },
] as const;

type Cluster = Output<'listClusters'>['clusters'][number];

/** The spellings that are ticked, and the value that they become. */
interface Merge {
  from: string[];
  to: string;
}

const nameOf = ({ members }: Cluster) => members[0].value;
const spellingsOf = ({ members }: Cluster) => members.map(({ value }) => value);

function ClusterRow({
  cluster,
  merge,
  onChange,
}: {
  cluster: Cluster;
  merge: Merge;
  onChange: (merge: Merge) => void;
}) {
  const name = nameOf(cluster);
  return (
    <li className="flex gap-3 border-b px-3 py-2 max-sm:flex-col sm:items-start">
      <div className="flex shrink-0 items-start sm:w-64 gap-3">
        <Checkbox
          hideLabel
          className="mt-1.25 shrink-0"
          label={`Merge the spellings of “${name}”`}
          checked={merge.from.length > 0}
          onChange={(isIn) => onChange({ ...merge, from: isIn ? spellingsOf(cluster) : [] })}
        />
        <ValueField
          aria-label={`Value to keep for “${name}”`}
          value={merge.to}
          onChange={(to) => onChange({ ...merge, to })}
        />
      </div>
      <ul className="min-w-0 flex-1">
        {cluster.members.map(({ value, count: cells }) => (
          <li key={value} className="flex min-h-7 items-center gap-2">
            <Checkbox
              hideLabel
              className="shrink-0"
              label={`Include “${value}”`}
              disabled={value === merge.to}
              checked={value === merge.to ? merge.from.length > 0 : merge.from.includes(value)}
              onChange={(isIn) => onChange({ ...merge, from: toggled(merge.from, value, isIn) })}
            />
            <span className="wrap-anywhere min-w-0 flex-1">
              {value === merge.to ? <CellText value={value} /> : changeSides(value, merge.to).before}
            </span>
            <span className="text-muted tabular-nums">{figure(cells)}</span>
            <Button
              small
              look="quiet"
              className="w-14"
              aria-label={`Keep “${value}”`}
              aria-pressed={value === merge.to}
              onClick={() =>
                onChange({ to: value, from: merge.from.length > 0 ? merge.from : spellingsOf(cluster) })
              }
            >
              Keep
            </Button>
          </li>
        ))}
        {cluster.unshownCount > 0 && (
          <li className="text-muted text-xs">
            {counted(cluster.unshownCount, 'rarer spelling')} will be left for now.
          </li>
        )}
      </ul>
    </li>
  );
}

/** Ticks are made in one column and among one kind of group, so a change of either asks first. */
export interface Ticks {
  setHasTicks: (hasTicks: boolean) => void;
  askFirst: (discard: () => void) => void;
}

const startWith = (similarity: (typeof SIMILARITIES)[number]['value'], separator: string) => ({
  similarity,
  separator,
  page: 1,
  // They name values, and so outlive others' edits.
  chosen: new Map<string, Merge>(),
});

export function MergeFix({ ticks, ...props }: FixProps & { ticks: Ticks }) {
  const basis = useFixBasis();
  const { columnId } = props;
  const listFacet = useGridView().facetOn({ kind: 'value', columnId });
  const [state, setState] = useState(startWith('fingerprint', listFacet?.separator ?? ''));
  const { similarity, page, chosen } = state;
  const separator = state.separator || undefined;
  const result = useQuery(
    query('listClusters', { ...basis.input, columnId, similarity, separator, ...pageAt(page) }),
  );
  const clusters = result.data?.clusters ?? [];
  const mergeOf = (cluster: Cluster) => chosen.get(nameOf(cluster)) ?? { from: [], to: nameOf(cluster) };
  function choose(changes: (readonly [string, Merge])[]) {
    const next = new Map([...chosen, ...changes]);
    setState({ ...state, chosen: next });
    ticks.setHasTicks([...next.values()].some(({ from }) => from.length > 0));
  }
  const merges = [...chosen.values()].filter(({ from }) => from.length > 0);
  const isAllTicked = clusters.length > 0 && clusters.every((cluster) => mergeOf(cluster).from.length > 0);
  const tickAll = () =>
    choose(
      clusters
        .filter((cluster) => isAllTicked || mergeOf(cluster).from.length === 0)
        .map((cluster) => [
          nameOf(cluster),
          { ...mergeOf(cluster), from: isAllTicked ? [] : spellingsOf(cluster) },
        ]),
    );

  function list() {
    if (!result.data) return <Pending of={result} />;
    if (clusters.length === 0)
      return <Placeholder>No values are alike in this way. Try another.</Placeholder>;
    return (
      <>
        <div className="flex shrink-0 items-center gap-3 border-b px-3 py-1.5 eyebrow">
          <Checkbox
            hideLabel
            label="Merge every group on this page"
            checked={isAllTicked}
            onChange={tickAll}
          />
          <span className="w-57.5">Merge into</span>
          <span className="flex-1 max-sm:hidden">Spellings</span>
          <span className="mr-16 max-sm:hidden">Cells</span>
        </div>
        <ul aria-label="Groups" className="min-h-0 flex-1 overflow-auto">
          {clusters.map((cluster) => (
            <ClusterRow
              key={nameOf(cluster)}
              cluster={cluster}
              merge={mergeOf(cluster)}
              onChange={(merge) => choose([[nameOf(cluster), merge]])}
            />
          ))}
        </ul>
        {!result.data.isComplete && (
          <p className="shrink-0 border-t px-3 py-1.5 text-muted text-xs">
            Too many values are nearly alike to compare them all, so some groups may be missing. A narrower
            view would show them.
          </p>
        )}
        <ListFoot
          noun="group"
          total={result.data.total}
          page={page}
          onPage={(next) => setState({ ...state, page: next })}
        />
      </>
    );
  }

  return (
    <FixFrame
      {...props}
      basis={basis}
      fix={merges.length > 0 ? { kind: 'merge', merges, separator } : null}
      list={list()}
    >
      <div className="flex gap-3 max-sm:flex-col">
        <SelectField
          className="flex-1"
          label="What counts as similar"
          autoFocus
          options={SIMILARITIES}
          value={similarity}
          onChange={(other) => ticks.askFirst(() => setState(startWith(other, state.separator)))}
        />
        <SeparatorField
          className="sm:w-32"
          value={state.separator}
          onChange={(other) => ticks.askFirst(() => setState(startWith(similarity, other)))}
        />
      </div>
    </FixFrame>
  );
}
