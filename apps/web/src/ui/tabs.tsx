'use client';

import { Tabs as Base } from '@base-ui/react/tabs';
import clsx from 'clsx';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { Link } from './link';

export const TAB_CLASS =
  'flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink aria-selected:bg-hover aria-selected:text-ink touch:h-11';

/** A ref for the current tab of a strip. `scrollIntoView` would also make Chrome's next Tab start from there. */
export function centreTab(tab: HTMLElement | null) {
  const strip = tab?.parentElement;
  if (tab && strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
}

interface Tab {
  title: string;
  badge?: ReactNode;
}

const Title = ({ title, badge }: Tab) => (
  <>
    {title}
    {badge ? <span className="font-normal text-muted text-xs tabular-nums">{badge}</span> : null}
  </>
);

/** Tabs that are pages. The current one has the longest address that this page lies under. */
export function LinkTabs(props: {
  label: string;
  tabs: readonly (Tab & { href: string })[];
  className?: string;
}) {
  const pathname = usePathname();
  const [current] = props.tabs
    .filter(({ href }) => `${pathname}/`.startsWith(`${href}/`))
    .sort((a, b) => b.href.length - a.href.length);
  return (
    <nav aria-label={props.label} className={clsx('tab-strip', props.className)}>
      {props.tabs.map((tab) => (
        <Link
          key={tab.href}
          ref={tab === current ? centreTab : undefined}
          href={tab.href}
          // After a click, Enter should go to the screen that opens, not press this link again.
          onClick={(event) => event.detail > 0 && event.currentTarget.blur()}
          aria-current={tab === current ? 'page' : undefined}
          className={TAB_CLASS}
        >
          <Title {...tab} />
        </Link>
      ))}
    </nav>
  );
}

/** Tabs within a page. The children are what the chosen one shows. */
export function Tabs<Value extends string>(props: {
  label: string;
  value: Value;
  tabs: readonly (Tab & { value: Value })[];
  onChange: (value: Value) => void;
  children: ReactNode;
}) {
  return (
    <Base.Root value={props.value} onValueChange={(value) => props.onChange(value)}>
      <Base.List aria-label={props.label} className="tab-strip mb-2!">
        {props.tabs.map((tab) => (
          <Base.Tab key={tab.value} value={tab.value} className={TAB_CLASS}>
            <Title {...tab} />
          </Base.Tab>
        ))}
      </Base.List>
      <Base.Panel value={props.value}>{props.children}</Base.Panel>
    </Base.Root>
  );
}
