import { guessKey, guessMapping } from '@emend/api/files/guess-mapping';
import { counted } from '@emend/text/words';
import type { ComponentProps } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input, Output } from '@/server/calls';
import { Button, LinkButton } from '@/ui/button';
import { call } from '@/ui/call';
import { Checkbox } from '@/ui/fields';
import { Page, Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { ComparisonFigures } from './comparison';
import { MappingTable } from './mapping-table';
import { useReloadChoices } from './use-reload-choices';
import { useReloadRun } from './use-reload-run';

interface Props extends Pick<Input<'startReload'>, 'uploadId' | 'settings'> {
  fileName: string;
  file: ComponentProps<typeof MappingTable>['file'];
  options: Output<'getReloadOptions'>;
  onBack: () => void;
}

export function ReloadForm(props: Props) {
  const { uploadId, settings, fileName, file, options } = props;
  const { id: tableId, href } = useTableState();
  const [chosen, keep] = useReloadChoices();
  const { repeatsJobs } = chosen;
  const mapping =
    chosen.mapping?.length === file.header.length ? chosen.mapping : guessMapping(file.header, options);
  const keyColumnIds = (chosen.key ?? guessKey(options.columns)).filter((id) => mapping.includes(id));
  const layout = { mapping, keyColumnIds };
  const start = (isTrial: boolean) =>
    call('startReload', { tableId, uploadId, settings, reload: { ...layout, repeatsJobs, isTrial } });
  const compare = useAction({
    mutationFn: () => start(true),
    onSuccess: ({ runId }) => keep({ trial: runId, run: null }),
  });
  const load = useAction({ mutationFn: () => start(false), onSuccess: ({ runId }) => keep({ run: runId }) });
  const [trial, loading] = [useReloadRun(chosen.trial, true), useReloadRun(chosen.run, false)];
  const working = [loading, trial].find(({ isWorking }) => isWorking);
  const cancel = useAction({ mutationFn: (runId: string) => call('cancelRun', { runId }) });
  const [comparison, problem] = [trial.run?.comparison, loading.problem ?? trial.problem];
  const isBusy = Boolean(working) || compare.isPending || load.isPending;

  return (
    <div className="flex min-w-0 flex-1 flex-col">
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
          <MappingTable
            {...{ file, layout }}
            columns={options.columns}
            onChange={(changed) => keep({ mapping: changed.mapping, key: changed.keyColumnIds, trial: null })}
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
        <div className="mx-auto flex max-w-5xl flex-col gap-3 px-8 py-4">
          {comparison && (
            <Section title="What loading it will do">
              <ComparisonFigures comparison={comparison} />
            </Section>
          )}
          {problem && <Notice tone="bad">{problem} Nothing was loaded.</Notice>}
          <div className="flex items-center justify-end gap-2">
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
                  disabled={isBusy}
                  onClick={() => (comparison ? load : compare).mutate()}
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
