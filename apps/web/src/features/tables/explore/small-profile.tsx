import { counted, figure } from '@emend/text/words';
import type { Output } from '@/server/calls';

export type Profile = Output<'getProfiles'>[number];

export const describeCounts = ({ distinct, blank }: Pick<Profile, 'distinct' | 'blank'>) =>
  `${counted(distinct, 'distinct value')}, ${blank > 0 ? figure(blank) : 'none'} blank`;

/** A share of the longest bar. Whatever is there stays visible, as the rare values are the ones to find. */
export const barLength = (amount: number, most: number) =>
  amount > 0 ? `max(2px, ${(100 * amount) / most}%)` : 0;

/** A histogram for numbers and dates. For text, the shares of the commonest values and of the rest. Blanks are amber. */
export function SmallProfile({ profile }: { profile: Profile }) {
  const { scale, filled, blank } = profile;
  // A value that occurs once is not a common one.
  const bars = profile.bars.filter((amount) => scale || amount > 1);
  const rest = filled - bars.reduce((sum, amount) => sum + amount, 0);
  const most = Math.max(...bars, blank);
  const pieces = [
    ...bars.map((amount) => ({ amount, fill: 'bg-accent/55' })),
    ...(rest > 0 && !scale ? [{ amount: rest, fill: 'bg-edge' }] : []),
    ...(blank > 0 ? [{ amount: blank, fill: 'bg-warn/70' }] : []),
  ].map((piece, place) => ({ ...piece, place }));
  return (
    <span aria-hidden="true" className="flex h-3.5 min-w-0 flex-1 items-end gap-px">
      {pieces.map(({ amount, fill, place }) => (
        <span
          key={place}
          className={`rounded-t-[1px] ${fill}`}
          style={
            scale ? { flex: 1, height: barLength(amount, most) } : { flex: `${amount} 0 2px`, height: 6 }
          }
        />
      ))}
    </span>
  );
}
