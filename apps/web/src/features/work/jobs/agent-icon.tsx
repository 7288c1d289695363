import type { AgentChoice } from '@emend/core';
import { Asterisk, Cpu, User, Users } from 'lucide-react';

const ICONS = { anyone: Asterisk, person: User, group: Users, program: Cpu };

export function AgentIcon({ kind }: Pick<AgentChoice, 'kind'>) {
  const Icon = ICONS[kind];
  return <Icon aria-hidden="true" className="size-3.5 shrink-0 text-muted" />;
}
