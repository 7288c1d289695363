import { SURE } from '@emend/table';
import { sureness } from '@emend/text/words';
import clsx from 'clsx';

export function Confidence({ value }: { value: number }) {
  const colour = value >= SURE ? 'bg-good' : value >= 0.6 ? 'bg-warn' : 'bg-bad';
  return (
    <span
      className="flex items-center gap-1.5 whitespace-nowrap tabular-nums"
      title={value >= SURE ? 'Sure' : 'Only suggested'}
    >
      <span aria-hidden="true" className="h-1 w-6 overflow-hidden rounded-full bg-line">
        <span className={clsx('block h-full', colour)} style={{ width: `${100 * value}%` }} />
      </span>
      {sureness(value)}
    </span>
  );
}
