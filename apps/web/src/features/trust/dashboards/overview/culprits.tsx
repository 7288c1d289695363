import { percent } from '@emend/text/words';
import clsx from 'clsx';
import { useState } from 'react';
import { DownloadButton } from '@/features/trust/dashboards/download-button';
import { CellsLink } from '@/features/trust/dashboards/figures';
import { CheckButton } from '@/features/trust/dashboards/source/check-button';
import { SourceName } from '@/features/trust/dashboards/source-name';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { Placeholder, Section } from '@/ui/page';
import { SuspendButton } from '../source/suspend-button';

type Blame = Output<'getCulprits'>;
type Culprit = Blame['culprits'][number];

/** Just above the chance that the model gives anyone before the first verdict. */
const SUSPECTED = 0.05;
/** The runners-up show how far ahead the first is. */
const LEAST_SHOWN = 3;

/** A model is never certain. */
export const chanceOf = (probability: number): string =>
  percent(Math.min(Math.max(probability, 0.001), 0.999));

export function Evidence({ culprit: { id, work, evidence, twins, groupProbability } }: { culprit: Culprit }) {
  return (
    <>
      <CellsLink of={{ show: 'outcomes', factorId: id, work }}>{evidence}</CellsLink>
      {twins && ` ${twins} The chance that one of them is at fault is ${chanceOf(groupProbability)}.`}
    </>
  );
}

function CulpritRow({ culprit }: { culprit: Culprit }) {
  const { id, work, probability } = culprit;
  const tone = probability >= 0.5 ? 'text-bad' : probability >= SUSPECTED ? 'text-warn' : 'text-muted';
  return (
    <li className="flex items-center justify-end gap-x-5 gap-y-2 px-4 py-3 max-sm:flex-wrap">
      <CellsLink
        of={{ show: 'outcomes', factorId: id, work, isRight: false }}
        title="The chance that it is at fault"
        className={clsx('w-14 shrink-0 sm:w-20', tone)}
      >
        <span className="font-semibold text-base tabular-nums">{chanceOf(probability)}</span>
        <span aria-hidden="true" className="mt-1 block h-1.5 overflow-hidden rounded-full bg-line">
          <span className="block h-full rounded-full bg-current" style={{ width: `${100 * probability}%` }} />
        </span>
      </CellsLink>
      <div className="min-w-0 flex-1 max-sm:basis-3/5">
        <SourceName source={culprit} />
        <p className="wrap-anywhere text-muted">
          <Evidence culprit={culprit} />
        </p>
      </div>
      <CheckButton small source={culprit} strategy="isolate" />
      {probability >= SUSPECTED && <SuspendButton small source={culprit} />}
    </li>
  );
}

export function Culprits({ culprits, overall }: Blame) {
  const [showsAll, setShowsAll] = useState(false);
  const suspectCount = culprits.filter(({ probability }) => probability >= SUSPECTED).length;
  const shown = showsAll ? culprits : culprits.slice(0, Math.max(suspectCount, LEAST_SHOWN));
  return (
    <Section
      title="Likely culprits"
      text="The chance that each is at fault, rather than in bad company."
      actions={culprits.length > 0 && <DownloadButton sheet="culprits" />}
    >
      {culprits.length === 0 ? (
        <Placeholder>
          {overall.judged === 0
            ? 'No evidence yet. Culprits show once validators have judged some repairs.'
            : 'The verdicts point to nobody.'}
        </Placeholder>
      ) : (
        <ol className="divide-y rounded-lg border">
          {shown.map((culprit) => (
            <CulpritRow key={`${culprit.id}/${culprit.work}`} culprit={culprit} />
          ))}
        </ol>
      )}
      {shown.length < culprits.length && (
        <Button small look="quiet" className="self-start" onClick={() => setShowsAll(true)}>
          Show {culprits.length - shown.length} more, unlikely to be at fault
        </Button>
      )}
    </Section>
  );
}
