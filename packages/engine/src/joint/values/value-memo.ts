import type { Value } from './value';

/** Answers about the values that labelling asks about in every round, and about the one that is being judged. */
export class ValueMemo<Answer> {
  private readonly kept = new Map<number, Answer>();
  private latestCode = -1;
  private latest: Answer | undefined = undefined;

  /** `value` is one that some row holds. */
  get({ code, slot }: Value): Answer | undefined {
    if (code === this.latestCode) return this.latest;
    return slot < 0 ? undefined : this.kept.get(code);
  }

  set({ code, slot }: Value, answer: Answer): Answer {
    this.latestCode = code;
    this.latest = answer;
    if (slot >= 0) this.kept.set(code, answer);
    return answer;
  }
}
