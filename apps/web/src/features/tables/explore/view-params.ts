import { type FacetSubject, type View, viewSchema, WHOLE_TABLE } from '@emend/core/view';

/** Servers and proxies refuse much longer ones. */
export const MAX_QUERY_LENGTH = 7000;

/** Leaves out whatever is as it is in the whole table. */
export function viewToParams({ facets, search, sort }: View, at?: number): URLSearchParams {
  const params = new URLSearchParams();
  if (facets.length > 0) params.set('facets', JSON.stringify(facets));
  if (search) params.set('search', search);
  if (sort) params.set('sort', String(sort.columnId));
  if (sort?.descending) params.set('descending', 'true');
  if (at !== undefined) params.set('at', String(at));
  return params;
}

/** The view without its facets and its sort on any column but these. */
export function onColumns({ facets, search, sort }: View, columns: readonly { id: number }[]): View {
  const holds = ({ columnId }: Partial<FacetSubject>) =>
    columnId === undefined || columns.some(({ id }) => id === columnId);
  return { facets: facets.filter(holds), search, sort: sort && holds(sort) ? sort : undefined };
}

export interface AddressedView {
  readonly view: View;
  /** A past version of the table. */
  readonly at?: number;
  /** Set if the address is damaged. `view` is then the whole table, and must not be acted on in its place. */
  readonly problem?: string;
}

const DAMAGED = 'This link’s filters cannot be read. It may have been cut short or altered.';

function parseFacets(text: string | null): unknown {
  try {
    return JSON.parse(text ?? '[]');
  } catch {
    return null;
  }
}

const wholeNumber = (text: string) => (/^\d{1,9}$/.test(text) ? Number(text) : Number.NaN);

export function viewFromParams(params: Pick<URLSearchParams, 'get'>): AddressedView {
  const [version, sort] = [params.get('at'), params.get('sort')];
  const at = version === null ? undefined : wholeNumber(version);
  if (at === 0 || Number.isNaN(at)) {
    return { view: WHOLE_TABLE, problem: 'This link’s version must be a whole number from 1.' };
  }
  const { data: view, error } = viewSchema.safeParse({
    facets: parseFacets(params.get('facets')),
    search: params.get('search') ?? '',
    sort:
      sort === null
        ? undefined
        : { columnId: wholeNumber(sort), descending: params.get('descending') === 'true' },
  });
  if (view) return { view, at };
  const [{ code, message }] = error.issues;
  return { view: WHOLE_TABLE, at, problem: code === 'custom' || code === 'too_big' ? message : DAMAGED };
}
