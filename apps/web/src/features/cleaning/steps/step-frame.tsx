import { counted } from '@emend/text/words';
import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { Placeholder } from '@/features/cleaning/bulk/group-list';
import { ApplyBar } from '@/ui/apply-bar';
import { Notice } from '@/ui/states';
import { describeEffects, Failures, StepPreview } from './step-preview';
import { type StepProps, useStep } from './use-step';
import type { StepDraft } from './use-step-draft';

function ScopeField({ scopes, scope, setScope, selectedCount }: StepDraft['rows']) {
  const name = useId();
  const titles = {
    all: 'All rows',
    view: 'The rows of this view',
    selection: `The ${selectedCount === 1 ? 'selected row' : counted(selectedCount, 'selected row')}`,
  };
  return (
    <div role="radiogroup" aria-label="Rows" className="flex flex-wrap gap-x-5 gap-y-1 touch:gap-y-3">
      {scopes.map((value) => (
        <label key={value} className="flex cursor-pointer items-center gap-2">
          <input type="radio" name={name} checked={scope === value} onChange={() => setScope(value)} />
          {titles[value]}
        </label>
      ))}
    </div>
  );
}

interface Props extends StepProps {
  action: string;
  /** What the preview says while there is no step. */
  prompt?: string;
  /** For a form that is only typed into. */
  appliesOnEnter?: boolean;
  children?: ReactNode;
}

/** What every step has below its own fields: the choice of rows, the preview, and the button that applies just that. */
export function StepFrame({ action, prompt, appliesOnEnter, children, ...props }: Props) {
  const { draft, step } = props;
  const { preview, error, applyWhenReady, ...applying } = useStep(props);
  function onKeyDown({ key, repeat, target, nativeEvent }: KeyboardEvent) {
    const isInField = target instanceof HTMLElement && target.matches('.field');
    if (
      appliesOnEnter &&
      isInField &&
      key === 'Enter' &&
      !repeat &&
      !nativeEvent.isComposing &&
      !nativeEvent.shiftKey
    )
      void applyWhenReady();
  }
  function shown() {
    if (error)
      return (
        <div className="m-auto p-4">
          <Notice tone="bad">{error.message}</Notice>
        </div>
      );
    if (preview && step) return <StepPreview preview={preview} kind={step.kind} />;
    return <Placeholder>{step || props.isWaiting ? 'Looking…' : prompt}</Placeholder>;
  }
  return (
    <form
      className="flex flex-col gap-3"
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        void applying.apply();
      }}
    >
      {children}
      {draft.rows.scopes.some((scope) => scope !== 'all') && <ScopeField {...draft.rows} />}
      <section
        aria-label="Preview"
        className="flex h-[36vh] min-h-40 sm:h-[30vh] flex-col overflow-hidden rounded-lg border"
      >
        {shown()}
      </section>
      {preview && <Failures preview={preview} />}
      {preview?.notes.map((note) => (
        <Notice key={note} tone="info">
          {note}
        </Notice>
      ))}
      {draft.isOvertaken && !applying.wasRefused && (
        <Notice tone="info">
          The table has changed since this preview.{' '}
          <button type="button" className="underline" onClick={draft.catchUp}>
            Bring it up to date
          </button>
        </Notice>
      )}
      <ApplyBar
        {...applying}
        action={action}
        status={preview && describeEffects(preview)}
        onClose={draft.onClose}
      />
    </form>
  );
}
