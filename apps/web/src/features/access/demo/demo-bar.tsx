import { requestContext } from '@/server/context';
import { PersonSwitch } from './person-switch';
import { readDemo } from './read-demo';

/** Marks every page of the demo. Anywhere else it is nothing. */
export async function DemoBar() {
  const demo = await readDemo();
  if (!demo) return null;
  const { actor } = await requestContext();
  return (
    <aside aria-label="Demo" className="flex min-h-8 shrink-0 items-center gap-2 bg-warn-soft px-4 text-warn">
      <strong className="font-semibold">Demo</strong>
      <p className="flex-1 truncate max-sm:invisible">
        The data and the people are invented. Keep nothing real here.
      </p>
      {actor && <PersonSwitch demo={demo} actor={actor} />}
    </aside>
  );
}
