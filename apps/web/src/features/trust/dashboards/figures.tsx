import { figure, percent } from '@emend/text/words';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Figure } from '@/features/trust/dashboards/cells/figure-params';
import type { Output } from '@/server/calls';
import { Link } from '@/ui/link';
import { DASH } from '@/ui/table';
import { useScope } from './use-scope';

export type Score = Output<'getCulprits'>['overall'];

export const NO_EVIDENCE = <span className="font-normal text-muted">No evidence</span>;

/** A figure that opens the cells behind it. */
export function CellsLink({
  of,
  ...link
}: {
  of: Figure;
  title?: string;
  className?: string;
  children: ReactNode;
}) {
  const { cellsHref } = useScope();
  return (
    <Link
      {...link}
      href={cellsHref(of)}
      className={clsx('underline-offset-2 hover:text-accent hover:underline', link.className)}
    />
  );
}

export const Amount = ({ amount, of }: { amount: number; of: Figure }) =>
  amount === 0 ? DASH : <CellsLink of={of}>{figure(amount)}</CellsLink>;

export const tallyOf = ({ correct, judged }: Score) => `${figure(correct)} of ${figure(judged)}`;

export const rangeOf = ({ low, high }: { low: number; high: number }) =>
  `${percent(low)} to ${percent(high)}`;

/** A percentage where there are verdicts enough for one, and the bare count where there are not. */
export function Share({ score, of }: { score: Score; of: Figure }) {
  const { quality, isRanked } = score;
  if (!quality) return DASH;
  return (
    <CellsLink
      of={of}
      title={`${tallyOf(score)} right, likely ${rangeOf(quality)}`}
      className={isRanked ? '' : 'text-muted'}
    >
      {isRanked ? percent(quality.share) : tallyOf(score)}
    </CellsLink>
  );
}

/** The share that was right, on a line from 0 to 100% that shows its 95% interval. */
export function Interval({ score: { quality, isRanked }, of }: { score: Score; of: Figure }) {
  if (!quality) return NO_EVIDENCE;
  const { share, low, high } = quality;
  return (
    <CellsLink of={of} className="flex items-center gap-3">
      <span className={clsx('w-9 shrink-0 text-right', isRanked ? 'font-medium' : 'text-muted')}>
        {percent(share)}
      </span>
      <span
        aria-hidden="true"
        className={clsx(
          'relative h-1.5 w-24 shrink-0 rounded-full bg-line',
          isRanked ? 'text-accent' : 'text-muted',
        )}
      >
        <span
          className="absolute inset-y-0 rounded-full bg-current/35"
          style={{ left: `${100 * low}%`, right: `${100 * (1 - high)}%` }}
        />
        <span
          className="absolute -top-0.5 -ml-1.25 size-2.5 rounded-full bg-current"
          style={{ left: `${100 * share}%` }}
        />
      </span>
      <span className="whitespace-nowrap text-muted text-xs">{rangeOf(quality)}</span>
    </CellsLink>
  );
}

export const Tiles = ({ children }: { children: ReactNode }) => (
  <dl className="grid auto-cols-fr rounded-lg border max-sm:divide-y sm:grid-flow-col sm:divide-x">
    {children}
  </dl>
);

/** A headline figure, with a line under it. */
export const Tile = ({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) => (
  <div className="min-w-0 px-4 py-3 sm:py-4">
    <dt className="eyebrow">{title}</dt>
    <dd className="mt-1 font-semibold text-xl tabular-nums">{children}</dd>
    <dd className="mt-0.5 text-muted text-xs">{note}</dd>
  </div>
);

export function ScoreTile({ title, score, of }: { title: string; score: Score; of: Figure }) {
  const { quality, isRanked } = score;
  const counts = isRanked ? `${tallyOf(score)} right, likely` : 'Few verdicts, likely';
  return (
    <Tile title={title} note={quality && `${counts} ${rangeOf(quality)}`}>
      {quality ? (
        <CellsLink of={of}>{isRanked ? percent(quality.share) : tallyOf(score)}</CellsLink>
      ) : (
        NO_EVIDENCE
      )}
    </Tile>
  );
}

export const Footnote = ({ children }: { children: ReactNode }) => (
  <p className="max-w-3xl text-muted text-xs">{children}</p>
);
