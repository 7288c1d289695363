'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import type { ReactNode } from 'react';
import { Link } from '@/ui/link';
import { centreTab, TAB_CLASS } from '@/ui/tabs';
import { ScopeFields } from './scope-fields';
import { useScope } from './use-scope';

const TABS = {
  '': 'Overview',
  reliability: 'Reliability',
  expertise: 'Expertise',
  methods: 'Methods',
  workload: 'Workload',
  loads: 'Loads',
};

/** The dashboards' own tabs, beside the job and period that all of them keep. */
export function DashboardShell({ children }: { children: ReactNode }) {
  const { hrefTo } = useScope();
  const page = useSelectedLayoutSegment() ?? '';
  const current = page === 'source' ? 'reliability' : page;
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <div className="border-b">
        <div className="page-column flex flex-wrap items-start justify-between gap-x-4 gap-y-2 py-2!">
          <nav aria-label="Dashboards" className="tab-strip min-h-10 items-center">
            {Object.entries(TABS).map(([segment, title]) => (
              <Link
                key={segment}
                ref={segment === current ? centreTab : undefined}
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
