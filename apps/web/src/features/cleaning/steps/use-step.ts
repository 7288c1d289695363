import { useEffect, useEffectEvent, useState } from 'react';
import type { Input } from '@/server/calls';
import { useSettledQuery } from '@/ui/use-settled-query';
import type { StepDraft } from './use-step-draft';

export const TYPING_MS = 200;

export type Step = Input<'previewStep'>['step'];

export interface StepProps {
  draft: StepDraft;
  /** Null until there is enough to try. */
  step: Step | null;
  isLinked?: true;
  /** The step is about to change, as when its separator is still being guessed. */
  isWaiting?: boolean;
  onApplied?: () => void;
}

/** A step's preview, and the way to apply just that. */
export function useStep({ draft, step, isLinked, isWaiting, onApplied }: StepProps) {
  const request = step && draft.place ? { ...draft.place, isLinked, step } : null;
  const { data: preview, error, isCurrent, refetch } = useSettledQuery('previewStep', request, TYPING_MS);
  const subject = JSON.stringify(request);
  const [refused, setRefused] = useState<string>();
  const wasRefused = refused === subject;
  const hasEffect = preview !== undefined && (preview.isSample || preview.rows.length > 0);
  const isReady = isCurrent && !isWaiting && !draft.isSent && !wasRefused && hasEffect;

  async function apply() {
    if (!isReady || !request) return;
    if (await draft.send({ ...request, digest: preview.digest })) onApplied?.();
    else setRefused(subject);
  }

  // Enter may come before the preview. It then counts, unless that has something to warn of.
  const [awaited, setAwaited] = useState<string>();
  const answerEnter = useEffectEvent(() => {
    setAwaited(undefined);
    if (awaited === subject && preview?.notes.length === 0) void apply();
  });
  useEffect(() => {
    if (awaited && isCurrent) answerEnter();
  }, [awaited, isCurrent]);

  return {
    preview,
    error: error ?? draft.placeError,
    isReady,
    wasRefused,
    isBusy: draft.isSent || isWaiting || (request !== null && !isCurrent),
    apply,
    applyWhenReady: () => (isReady ? apply() : setAwaited(subject)),
    previewAgain() {
      draft.catchUp();
      setRefused(undefined);
      void refetch();
    },
  };
}
