import { Byline, Factors, Grounds } from '@/features/tables/cell/cell-history';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { type Answer, VerdictButtons } from '@/features/work/validation/verdict-buttons';
import type { Output } from '@/server/calls';
import { Change } from '@/ui/cell/change';
import { Confidence } from '@/ui/cell/confidence';
import { PanelSection } from '@/ui/cell/panel-section';
import { AnswerButton } from '@/ui/question';

type Cell = Output<'getCell'>;

/** What the table's own method proposes. */
function MethodProposal({ cell, canDecide }: { cell: Cell; canDecide: boolean }) {
  const { columnId, row, runId, version, proposal } = cell;
  const { write } = useWrite('decideProposals');
  if (!proposal || !runId) return null;
  const decide = (verdict: 'accept' | 'reject') =>
    write({ runId, columnId, pattern: proposal.pattern, only: [row], verdict, basedOn: version });
  return (
    <PanelSection title="Proposed repair" aside={<Confidence value={proposal.confidence} />}>
      <Change before={cell.value} after={proposal.after} />
      <p className="wrap-anywhere text-muted">{proposal.reason}</p>
      <Factors factors={proposal.factors} />
      {canDecide && (
        <div className="mt-1 flex gap-2">
          <AnswerButton small look="primary" hotkey="alt+y" onAnswer={() => decide('accept')}>
            Accept
          </AnswerButton>
          <AnswerButton small hotkey="alt+n" onAnswer={() => decide('reject')}>
            Reject
          </AnswerButton>
        </div>
      )}
    </PanelSection>
  );
}

function Validate({ cell, hasKeys }: { cell: Cell; hasKeys: boolean }) {
  const { columnId, row, version, subject, isValidated } = cell;
  const { write } = useWrite('judgeCells');
  const judge = (answer: Answer) => write({ row, columnIds: [columnId], basedOn: version, ...answer });
  const { oldValue, newValues } = subject;
  return (
    <PanelSection title={isValidated ? 'Give a second opinion' : 'Validate'}>
      {newValues.map((value) => (
        <p key={value} className="flex items-center justify-between gap-2">
          <Change before={oldValue} after={value} />
          {newValues.length > 1 && (
            <AnswerButton small onAnswer={() => judge({ isOldWrong: true, isNewRight: true, chosen: value })}>
              Accept
            </AnswerButton>
          )}
        </p>
      ))}
      <div className="flex flex-wrap gap-2">
        <VerdictButtons small isInGrid hasKeys={hasKeys} newValueCount={newValues.length} onAnswer={judge} />
      </div>
    </PanelSection>
  );
}

const entrySection = (entry: Cell['openFlags'][number]) => (
  <PanelSection
    key={entry.version}
    title={entry.change ? 'Proposed in a job' : entry.isByProgram ? 'Flagged in a job' : 'Reported'}
  >
    {entry.change && <Change {...entry.change} />}
    <Grounds entry={entry} />
    <Byline entry={entry} />
  </PanelSection>
);

/** The flags and proposals on a cell that nobody has answered, and what the person can do about them. */
export function OpenWork({ cell, isInGrid }: { cell: Cell; isInGrid: boolean }) {
  const { can } = useTableState();
  const { flag, proposal, openFlags, openProposals, subject, tasks } = cell;
  const canRepair = isInGrid && can.includes('repair');
  const isOwnMethodShown = openProposals.length === 0 || !isInGrid;
  // A curator has a button to keep any cell as it is, and is asked to validate only what somebody else has done.
  const hasOthersWork =
    openFlags.length > 0 || subject.kind !== 'value' || tasks.some(({ kind }) => kind === 'validate');
  const canValidate =
    isInGrid && can.includes('validate') && !subject.isOwnWork && (hasOthersWork || !canRepair);
  // A proposal names the program that found the error, and may give the very same reason.
  const flagsToShow = openFlags.filter(
    ({ isByProgram, reason }) => !isByProgram || openProposals.every((other) => other.reason !== reason),
  );
  return (
    <>
      {/* First, as a job's proposal is the one that Review lists. */}
      {openProposals.map(entrySection)}
      {isOwnMethodShown && <MethodProposal cell={cell} canDecide={canRepair} />}
      {flag &&
        flag.reason !== proposal?.reason &&
        openFlags.every(({ reason }) => reason !== flag.reason) && (
          <PanelSection title="Why it was flagged" aside={<Confidence value={flag.confidence} />}>
            <p className="wrap-anywhere">{flag.reason}</p>
          </PanelSection>
        )}
      {flagsToShow.map(entrySection)}
      {canValidate && <Validate cell={cell} hasKeys={!(canRepair && isOwnMethodShown && proposal)} />}
    </>
  );
}
