import { guessMapping } from '@emend/api/files/guess-mapping';
import { counted } from '@emend/text/words';
import { type ComponentProps, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input, Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { Checkbox } from '@/ui/fields';
import { Page, Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { RadioCards } from '@/ui/radio-cards';
import { Notice } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { ComparisonFigures } from './comparison';
import { type Choices, ConflictsDialog } from './conflicts-dialog';
import { MappingTable } from './mapping-table';
import { ModeAdvice } from './mode-advice';
import { LOAD_MODES, MODES, type Mode } from './modes';
import { useBestKey } from './use-best-key';
import { useEarlyChoices } from './use-early-choices';
import { useReloadChoices } from './use-reload-choices';
import { useReloadRun } from './use-reload-run';

interface Props extends Pick<Input<'startReload'>, 'uploadId' | 'settings'> {
  fileName: string;
  file: ComponentProps<typeof MappingTable>['file'];
  options: Output<'getReloadOptions'>;
  onBack: () => void;
}

function noteOn(conflictCount: number, { all, cells = [] }: Choices = {}): string {
  const open = all ? 0 : conflictCount - cells.length;
  return open > 0
    ? `Unless you choose, the source’s new value replaces ours in ${counted(open, 'cell')}.`
    : 'You have chosen for every cell that changed at source.';
}

export function ReloadForm(props: Props) {
  const { uploadId, settings, fileName, file, options } = props;
  const { id: tableId, href, can } = useTableState();
  const [chosen, keep] = useReloadChoices();
  const { mode, repeatsJobs } = chosen;
  const mapping =
    chosen.mapping?.length === file.header.length ? chosen.mapping : guessMapping(file.header, options);
  const [trial, loading] = [useReloadRun(chosen.trial, true), useReloadRun(chosen.run, false)];
  const source = { tableId, uploadId, settings };
  const best = useBestKey(
    { ...source, reload: { mode: mode === 'update' ? mode : 'replace', mapping, isTrial: true } },
    !chosen.key && !chosen.trial && !chosen.run,
  );
  // With none yet, comparing finds it.
  const keyColumnIds = (chosen.key ?? trial.run?.comparison?.key ?? best.key)?.filter((id) =>
    mapping.includes(id),
  );
  const layout = { mapping, keyColumnIds: keyColumnIds ?? [] };
  const early = useEarlyChoices(chosen.trial);
  const [showsConflicts, setShowsConflicts] = useState(false);
  const start = (isTrial: boolean, mode: Mode) => {
    const choices = isTrial ? undefined : early.choices;
    return call('startReload', {
      ...source,
      reload: { mode, mapping, keyColumnIds, repeatsJobs, isTrial, choices },
    });
  };
  const compare = useAction({
    mutationFn: (mode: Mode) => start(true, mode),
    onSuccess: ({ runId }, mode) => keep({ mode, trial: runId, run: null, key: keyColumnIds ?? null }),
  });
  const load = useAction({
    mutationFn: (mode: Mode) => start(false, mode),
    onSuccess: ({ runId }) => keep({ run: runId }),
  });
  const working = [loading, trial].find(({ isWorking }) => isWorking);
  const cancel = useAction({ mutationFn: (runId: string) => call('cancelRun', { runId }) });
  const [comparison, problem] = [trial.run?.comparison, loading.problem ?? trial.problem];
  const isBusy = Boolean(working) || compare.isPending || load.isPending;

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <Page
        title={`Load ${fileName}`}
        text="Check where each column goes, and tick the key: the columns that identify a row in every file."
        actions={
          <Button disabled={isBusy} onClick={props.onBack}>
            Preview and settings
          </Button>
        }
      >
        <fieldset disabled={isBusy} className="flex min-w-0 flex-col gap-3">
          {file.notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
          <RadioCards
            legend="What the file does to the table"
            options={LOAD_MODES.map((value) => ({ value, ...MODES[value] }))}
            value={mode}
            onChange={(mode) => keep({ mode, trial: null, run: null })}
          />
          <MappingTable
            {...{ file, layout, mode }}
            columns={options.columns}
            isLookingForKey={!keyColumnIds && (best.isLooking || isBusy)}
            onChange={(changed) =>
              keep({
                mapping: changed.mapping,
                key: changed.mapping === mapping || keyColumnIds ? changed.keyColumnIds : null,
                trial: null,
              })
            }
          />
          {options.finishedJobs.length > 0 && (
            <Checkbox
              label={`Run ${counted(options.finishedJobs.length, 'finished job')} again on this file`}
              hint={options.finishedJobs.join(', ')}
              checked={repeatsJobs}
              onChange={(repeatsJobs) => keep({ repeatsJobs })}
            />
          )}
        </fieldset>
      </Page>
      <div className="max-h-1/2 shrink-0 overflow-auto border-t bg-panel">
        <div className="page-column flex flex-col gap-3 py-4!">
          {comparison && (
            <Section title="What loading it will do">
              {!isBusy && <ModeAdvice comparison={comparison} onChoose={compare.mutate} />}
              <ComparisonFigures
                comparison={comparison}
                conflictNote={
                  can.includes('repair') ? noteOn(comparison.decided.lapsed, early.choices) : undefined
                }
                onOpenConflicts={() => setShowsConflicts(true)}
              />
              {showsConflicts && chosen.trial && (
                <ConflictsDialog
                  of={{ trialId: chosen.trial }}
                  count={comparison.decided.lapsed}
                  text="These cells have been fixed or confirmed, and this file has other values for them. What you choose is recorded with the load. Elsewhere the source’s value stands, and you can choose later."
                  keptIn={early.keptIn}
                  onChoose={can.includes('repair') && !isBusy ? early.choose : undefined}
                  onClose={() => setShowsConflicts(false)}
                />
              )}
            </Section>
          )}
          <div className="sticky bottom-0 -my-3 flex flex-wrap items-center justify-end gap-2 bg-panel py-3">
            {problem && (
              <div className="w-full">
                <Notice tone="bad">{problem} Nothing was loaded.</Notice>
              </div>
            )}
            {working ? (
              <>
                <p role="status">{working.run?.stage ?? 'Starting'}…</p>
                <ProgressBar label="Progress" fraction={working.run?.progress ?? 0} className="mx-2 flex-1" />
                <Button onClick={() => working.run && cancel.mutate(working.run.id)}>Cancel</Button>
              </>
            ) : (
              <>
                <LinkButton look="quiet" href={`${href}/loads`}>
                  Choose another file
                </LinkButton>
                <Button
                  look="primary"
                  hotkey="mod+enter"
                  disabled={isBusy || best.isStarting}
                  onClick={() => (comparison ? load : compare).mutate(mode)}
                >
                  {comparison ? 'Load the file' : 'Compare with the table'}
                </Button>
              </>
            )}
          </div>
        </div>
      </div>
    </div>
  );
}
