import { useEffect, useRef, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { CallError, unreachable, watched } from '@/ui/call';

/** Long enough for any browser to have begun saving. */
const KEEP_FILE_MS = 60_000;

async function saveFile(url: string, signal: AbortSignal): Promise<void> {
  const response = await fetch(url, { signal }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) {
    const { code, message, field } = await response.json().catch(unreachable);
    throw new CallError(code, message, field);
  }
  const file = await response.blob().catch(() => {
    throw new Error('The download broke off, so nothing was saved. Please try again.');
  });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = decodeURIComponent(response.headers.get('Emend-File-Name') ?? '');
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/** Fetches a whole file before saving it, as a plain link would hide why one was refused. Leaving calls it off. */
export function useDownload() {
  const { id } = useTableState();
  const [state, setState] = useState<{ isPending?: boolean; problem?: string; remedy?: string }>({});
  const controller = useRef<AbortController>(null);
  useEffect(() => () => controller.current?.abort(), []);

  /** Resolves to whether the file was saved. */
  async function start(params: URLSearchParams): Promise<boolean> {
    if (controller.current) return false;
    controller.current = new AbortController();
    setState({ isPending: true });
    const error = await watched(
      saveFile(`/internal/download/${id}?${params}`, controller.current.signal),
    ).then(
      () => undefined,
      (thrown: CallError) => thrown,
    );
    controller.current = null;
    setState({ problem: error?.message, remedy: error?.field });
    return error === undefined;
  }
  return { ...state, start };
}
