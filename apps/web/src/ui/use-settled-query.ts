import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { CallName, Input } from '@/server/calls';
import { query } from './call';

/**
 * Asks once the input has stood still for a while, and never while it is null. Until then the last answer stays,
 * and `isCurrent` is false.
 */
export function useSettledQuery<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  waitMs: number,
) {
  const wanted = JSON.stringify(input);
  const [asked, setAsked] = useState(wanted);
  useEffect(() => {
    const timer = setTimeout(setAsked, waitMs, wanted);
    return () => clearTimeout(timer);
  }, [wanted, waitMs]);
  const { data, error, isFetching, isPlaceholderData, refetch } = useQuery({
    ...query(name, JSON.parse(asked)),
    enabled: asked !== 'null',
    placeholderData: keepPreviousData,
  });
  const isCurrent = input !== null && asked === wanted && !isFetching && !isPlaceholderData;
  return { data: input && !error ? data : undefined, error: isCurrent ? error : null, isCurrent, refetch };
}
