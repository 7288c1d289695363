'use client';

import { Failure } from '@/controls/states';

export default function ErrorPage({ retry }: { retry: () => void }) {
  return <Failure message="Emend could not show this page. Your work is saved." retry={retry} />;
}
