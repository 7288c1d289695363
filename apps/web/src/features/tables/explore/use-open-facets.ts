import type { FacetSubject } from '@emend/core/view';
import { parseAsArrayOf, parseAsString, useQueryState } from 'nuqs';

/** The section of the panel in which a facet is set. */
export const sectionOf = ({ kind, columnId }: FacetSubject): string => String(columnId ?? kind);

/** The facet panel's open sections, the latest last, or null while the panel is shut. */
export function useOpenFacets() {
  const [sections, setSections] = useQueryState('open', parseAsArrayOf(parseAsString));
  const without = (section: string) => (sections ?? []).filter((other) => other !== section);
  return {
    sections,
    setSections,
    open: (section: string) => void setSections([...without(section), section]),
    shut: (section: string) => void setSections(without(section)),
  };
}
