'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { Link } from '@/ui/link';
import { TAB_CLASS } from '@/ui/tabs';
import { ScopeFields } from './scope-fields';
import { useScope } from './use-scope';

const TABS = {
  '': 'Overview',
  reliability: 'Reliability',
  expertise: 'Expertise',
  methods: 'Methods',
  workload: 'Workload',
};

/** The dashboards' own tabs, beside the job and period that all of them keep. */
export function DashboardShell({ children }: { children: ReactNode }) {
  const { hrefTo } = useScope();
  const page = useSelectedLayoutSegment() ?? '';
  const current = page === 'source' ? 'reliability' : page;
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <div className="border-b">
        <div className="mx-auto flex max-w-5xl items-start justify-between gap-4 px-8 py-2">
          <nav aria-label="Dashboards" className="flex h-8 items-center gap-0.5">
            {Object.entries(TABS).map(([segment, title]) => (
              <Link
                key={segment}
                href={hrefTo(segment && `/${segment}`)}
                aria-current={segment === current ? 'page' : undefined}
                className={TAB_CLASS}
              >
                {title}
              </Link>
            ))}
          </nav>
          <ScopeFields />
        </div>
      </div>
      {children}
    </div>
  );
}
