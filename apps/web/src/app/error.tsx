'use client';

import { Failure } from '@/ui/states';

export default function ErrorPage({ retry }: { retry: () => void }) {
  return <Failure message="Emend could not show this page. Your work is saved." retry={retry} />;
}
