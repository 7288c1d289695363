import clsx from 'clsx';
import { ROLE_NAMES } from '@/accounts/role-names';
import { percent } from '@/controls/figures';
import { Time } from '@/controls/time';
import type { Output } from '@/server/calls';
import { CellText } from './cell-text';
import { Change } from './change';

const VERBS = {
  applied: 'Applied',
  rejected: 'Rejected',
  confirmed: 'Confirmed',
  reported: 'Marked wrong',
  undone: 'Undone',
};
const FACTOR_ROLES = { detector: 'Found by', repairer: 'Repaired by', rule: 'Rule', resource: 'Resource' };

export function Factors({
  factors,
}: {
  factors: readonly { role: keyof typeof FACTOR_ROLES; name: string }[];
}) {
  return (
    <ul className="flex flex-wrap gap-1">
      {factors.map(({ role, name }) => (
        <li key={role + name} className="wrap-anywhere rounded-sm bg-hover px-1.5 py-0.5 text-xs">
          <span className="text-muted">{FACTOR_ROLES[role]}</span> {name}
        </li>
      ))}
    </ul>
  );
}

export function CellHistory({ history, imported }: Pick<Output<'getCell'>, 'history' | 'imported'>) {
  return (
    <ol className="flex flex-col gap-3 border-l pl-3">
      {history.map(({ version, kind, value, repair, author, role, at, isUndone }) => (
        <li key={version} className={clsx('flex flex-col gap-1', isUndone && 'opacity-70')}>
          <p className="wrap-anywhere">
            <span className={clsx('mr-2 font-medium', isUndone && 'line-through')}>{VERBS[kind]}</span>
            {repair ? <Change before={repair.before} after={value} /> : <CellText value={value} />}
          </p>
          {repair && kind !== 'undone' && (
            <>
              {repair.reason && (
                <p className="wrap-anywhere text-muted">
                  {repair.reason} ({percent(repair.confidence ?? 0)} sure)
                </p>
              )}
              <Factors factors={repair.factors} />
            </>
          )}
          <p className="text-muted text-xs">
            {author}, as {ROLE_NAMES[role]} · <Time at={at} />
          </p>
        </li>
      ))}
      <li className="wrap-anywhere">
        <span className="mr-2 font-medium">Imported</span>
        <CellText value={imported} />
      </li>
    </ol>
  );
}
