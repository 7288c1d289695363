import clsx from 'clsx';
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  use,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { toast } from 'sonner';
import { Button } from './button';
import { useKey } from './use-key';

/** Longer than the gap in a doubled press, and shorter than anybody takes to read and decide. */
const SEEING_MS = 300;

const REFUSALS = {
  loading: 'Not counted: the next question was still loading.',
  new: 'Not counted: this question had only just appeared.',
  answered: 'Not counted again: your first answer was already on its way.',
};

type Phase = 'open' | keyof typeof REFUSALS;

/** Gives an answer, if the question takes one now. `send` returns something falsy if it leaves the question unanswered. */
type Give = <Result>(send: () => Result) => Promise<Awaited<Result> | undefined>;

const QuestionContext = createContext<{ phase: Phase; give: Give } | null>(null);

interface Props {
  /** Changes whenever something else is asked. Undefined while that is loading. */
  id: string | number | undefined;
  /** The person picked the first question themselves, so they have seen it. */
  isPicked?: boolean;
  children: ReactNode;
}

/** Lets one answer through to each question, once it has been on screen long enough to be seen. Any other is refused aloud. */
export function Question({ id, isPicked = false, children }: Props) {
  const [phase, show] = useState<Phase>('loading');
  // Two presses can come before the next render.
  const now = useRef({ phase, turn: 0, timer: 0, isSeen: isPicked }).current;
  function enter(next: Phase) {
    window.clearTimeout(now.timer);
    if (next === 'new') now.timer = window.setTimeout(enter, SEEING_MS, 'open');
    now.phase = next;
    show(next);
  }
  const ask = useEffectEvent((asked: Props['id']) => {
    enter(asked === undefined ? 'loading' : now.isSeen ? 'open' : 'new');
    now.isSeen &&= asked === undefined;
    now.turn += 1;
  });
  useLayoutEffect(() => ask(id), [id]);

  async function give<Result>(send: () => Result): Promise<Awaited<Result> | undefined> {
    if (now.phase !== 'open') {
      // Apart from the other toasts, which would cover it.
      toast(REFUSALS[now.phase], { id: 'not-counted', position: 'bottom-center', duration: 2500 });
      // Or the third of a burst of presses would land.
      if (now.phase === 'new') enter('new');
      return undefined;
    }
    const { turn } = now;
    let result: Awaited<Result> | undefined;
    enter('answered');
    try {
      result = await send();
      return result;
    } finally {
      if (!result && now.turn === turn) enter('open');
    }
  }
  return <QuestionContext value={{ phase, give }}>{children}</QuestionContext>;
}

export function useQuestion() {
  const question = use(QuestionContext);
  if (!question) throw new Error('An answer needs a Question around it');
  return question;
}

/** It is not `disabled` while the question takes no answer, as that would swallow its key without a word. */
export function AnswerButton({
  onAnswer,
  className,
  ...button
}: Omit<ComponentProps<typeof Button>, 'onClick'> & { onAnswer: () => unknown }) {
  const { phase, give } = useQuestion();
  // What is still on screen may be in a disabled fieldset, where no key can press the button.
  useKey(button.hotkey, () => give(onAnswer), phase === 'loading');
  return (
    <Button
      {...button}
      aria-disabled={phase !== 'open'}
      className={clsx(className, (phase === 'answered' || phase === 'loading') && 'opacity-50')}
      onClick={() => give(onAnswer)}
    />
  );
}

/** Says what has become of the question on screen. */
export function Meanwhile({ text, children }: { text: string; children?: ReactNode }) {
  return (
    <div
      role="status"
      className="flex min-h-10 shrink-0 items-center gap-2 border-t bg-accent-soft px-6 py-1.5"
    >
      <span className="mr-auto">{text}</span>
      {children}
    </div>
  );
}
