import { BookOpen, Cpu, Ruler, Sparkles, User } from 'lucide-react';
import type { Output } from '@/server/calls';
import { Badge } from '@/ui/badge';
import { Link } from '@/ui/link';
import { useScope } from './use-scope';

export type Source = Pick<Output<'getSource'>, 'id' | 'kind' | 'name' | 'isSuspended'> &
  Partial<Pick<Output<'getSource'>, 'isRetired' | 'isLearned' | 'isWithheld' | 'tableName'>>;

export const KINDS = {
  program: { title: 'Program', Icon: Cpu },
  rule: { title: 'Rule', Icon: Ruler },
  resource: { title: 'Reference table', Icon: BookOpen },
  person: { title: 'Person', Icon: User },
};

export const WHY_WITHHELD = 'Its name may quote a column that is hidden from you.';

/** Links to the source's page. */
export function SourceName({ source }: { source: Source }) {
  const { hrefTo } = useScope();
  const { id, kind, name, tableName, isWithheld, isSuspended, isRetired } = source;
  const { title, Icon } = source.isLearned ? { title: 'Learned rule', Icon: Sparkles } : KINDS[kind];
  return (
    <span className="flex min-w-0 items-center gap-2">
      <span title={title}>
        <Icon aria-label={title} className="size-3.5 text-muted" />
      </span>
      <Link
        href={hrefTo(`/source/${id}`)}
        title={isWithheld ? WHY_WITHHELD : name}
        className="truncate font-medium hover:text-accent"
      >
        {name}
      </Link>
      {tableName && <span className="shrink-100 truncate text-muted text-xs">{tableName}</span>}
      {isSuspended && <Badge tone="warn">Suspended</Badge>}
      {isRetired && !isSuspended && <Badge>Retired</Badge>}
    </span>
  );
}
