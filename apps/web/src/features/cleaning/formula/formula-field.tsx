import { type Completion, callAt, compileFormula, completionsAt, FormulaError } from '@emend/formula';
import clsx from 'clsx';
import { type KeyboardEvent, useId, useMemo, useRef, useState } from 'react';
import { AS_TYPED, Field } from '@/ui/fields';
import { CompletionList } from './completion-list';
import { Help } from './function-help';

const HOW = 'Type [ for a column, or the start of a function, such as IF, TRIM or ROUND.';
/** The field and the copy of its text behind it must break their lines alike. */
const LAYER = 'wrap-anywhere col-start-1 row-start-1 whitespace-pre-wrap font-mono';

/** Why a formula cannot run on these columns, if it cannot. */
export function faultOf(formula: string, columns: readonly string[]): FormulaError | undefined {
  try {
    compileFormula(formula, columns);
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}

/** An unseen copy of the text, which gives the field its height and marks the fault. */
function Backdrop({ text, fault }: { text: string; fault?: FormulaError }) {
  const { start = 0, end = 0 } = fault ?? {};
  return (
    <div aria-hidden="true" className={clsx(LAYER, 'field min-h-14 border-transparent text-transparent')}>
      {text.slice(0, start)}
      {fault && (
        <mark className="rounded-xs bg-bad-soft text-transparent shadow-[0_2px_0_var(--color-bad)]">
          {start < end ? (
            text.slice(start, end)
          ) : (
            <span className="-mr-[1ch] pr-[1ch] bg-inherit shadow-[inherit]" />
          )}
        </mark>
      )}
      {`${text.slice(end)} `}
    </div>
  );
}

interface Props {
  label: string;
  name?: string;
  value: string;
  onChange: (value: string) => void;
  /** The titles that the formula may name. */
  columns: readonly string[];
  /** The server's refusal. */
  error?: string;
  autoFocus?: boolean;
}

export function FormulaField({ label, value, onChange, columns, error, ...input }: Props) {
  const listId = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState<number>();
  // The list opens on typing, and shuts when the caret is moved.
  const [offer, setOffer] = useState<{ at: number; active: number }>();
  const fault = useMemo(() => (value.trim() === '' ? undefined : faultOf(value, columns)), [value, columns]);
  const completions = offer && offer.at === caret ? completionsAt(value, caret, columns) : [];
  const isOffering = completions.length > 0;
  const active = Math.min(offer?.active ?? 0, completions.length - 1);
  const call = caret === undefined ? undefined : callAt(value, caret);
  const isUnfinished = caret === value.length && fault?.end === caret;

  function choose({ start, end, text }: Completion) {
    area.current?.setSelectionRange(start, end);
    // Unlike a new value, this is a step that Ctrl+Z takes back.
    document.execCommand('insertText', false, text);
    setOffer(undefined);
  }

  function actionFor({ key, shiftKey, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>) {
    const at = currentTarget.selectionStart;
    const move = (by: number) => () =>
      setOffer({ at, active: (active + by + completions.length) % completions.length });
    if (shiftKey || ctrlKey || metaKey) return undefined;
    if (!isOffering) return key === 'Enter' ? () => currentTarget.form?.requestSubmit() : undefined;
    if (key === 'Enter' || key === 'Tab') return () => choose(completions[active]);
    return { ArrowDown: move(1), ArrowUp: move(-1), Escape: () => setOffer(undefined) }[key];
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const action = event.nativeEvent.isComposing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    // Or Esc would close the dialog as well as the list.
    event.stopPropagation();
    event.nativeEvent.stopImmediatePropagation();
    action();
  }

  const hint = (
    <span className="block min-h-12">
      <span role="status" className={clsx('block', !isUnfinished && 'text-bad')}>
        {!isOffering && fault?.message}
      </span>
      {call ? <Help {...call} /> : !fault && HOW}
    </span>
  );
  return (
    <Field
      {...{ label, hint, error }}
      control={(props) => (
        <div className="relative grid">
          <Backdrop text={value} fault={isOffering ? undefined : fault} />
          <textarea
            {...props}
            {...input}
            {...AS_TYPED}
            ref={area}
            rows={1}
            value={value}
            className={clsx(
              LAYER,
              'field resize-none overflow-hidden bg-transparent! aria-invalid:border-bad aria-invalid:outline-bad',
            )}
            aria-invalid={props['aria-invalid'] ?? (fault && !isUnfinished && !isOffering ? true : undefined)}
            aria-autocomplete="list"
            aria-controls={isOffering ? listId : undefined}
            aria-activedescendant={isOffering ? `${listId}-${active}` : undefined}
            onChange={({ target }) => {
              onChange(target.value);
              setCaret(target.selectionStart);
              setOffer({ at: target.selectionStart, active: 0 });
            }}
            onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
            onFocus={({ target }) => setCaret(target.selectionStart)}
            onBlur={() => {
              setCaret(undefined);
              setOffer(undefined);
            }}
            onKeyDown={onKeyDown}
          />
          {isOffering && <CompletionList id={listId} {...{ completions, active }} onChoose={choose} />}
        </div>
      )}
    />
  );
}
