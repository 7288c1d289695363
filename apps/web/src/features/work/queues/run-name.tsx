import { Link } from '@/ui/link';
import { kindTitle } from './words';

export function RunName({ run }: { run: { kind: string; about: string | null; tableId: string | null } }) {
  const { kind, about, tableId } = run;
  return (
    <span className="block truncate" title={about ?? undefined}>
      {kindTitle(kind)}
      {about !== null && ': '}
      {tableId ? (
        <Link href={`/tables/${tableId}/runs`} className="text-accent underline">
          {about}
        </Link>
      ) : (
        about
      )}
    </span>
  );
}
