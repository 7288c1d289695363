import type { CellStatus } from '@emend/core';
import clsx from 'clsx';
import { Check, Flag, Lightbulb, PencilLine } from 'lucide-react';

/** Each has an icon as well as a colour. */
export const STATUSES = {
  proposed: { title: 'Proposed', Icon: Lightbulb, ink: 'text-accent', fill: 'bg-accent-soft' },
  flagged: { title: 'Flagged', Icon: Flag, ink: 'text-warn', fill: 'bg-warn-soft' },
  repaired: { title: 'Repaired', Icon: PencilLine, ink: 'text-good', fill: 'bg-good-soft' },
  confirmed: { title: 'Confirmed', Icon: Check, ink: 'text-muted', fill: '' },
} satisfies Record<CellStatus, unknown>;

export function StatusIcon({ status, decorative }: { status: CellStatus; decorative?: boolean }) {
  const { Icon, title, ink } = STATUSES[status];
  return <Icon aria-label={decorative ? undefined : title} className={clsx('size-3 shrink-0', ink)} />;
}
