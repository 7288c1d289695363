import { Ban, Check, Pause, Play } from 'lucide-react';
import { Badge } from '@/ui/badge';

const STATES = {
  running: { tone: 'accent', Icon: Play, title: 'Running' },
  paused: { tone: 'warn', Icon: Pause, title: 'Paused' },
  done: { tone: 'good', Icon: Check, title: 'Done' },
  cancelled: { tone: 'plain', Icon: Ban, title: 'Cancelled' },
} as const;

export function StateBadge({ state }: { state: keyof typeof STATES }) {
  const { tone, Icon, title } = STATES[state];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden="true" />
      {title}
    </Badge>
  );
}
