import type { Facet } from '@emend/core/view';
import { Button } from '@/ui/button';
import { Switch } from './choices';
import { useGridView } from './use-grid-view';

/** Once something is chosen in a facet: whether its rows are kept or left out. */
export function FacetSense({ facet }: { facet: Facet | undefined }) {
  const { setFacet } = useGridView();
  if (!facet) return null;
  return (
    <div className="flex items-center gap-1 py-1">
      <Switch
        label="What to do with the chosen rows"
        options={{ include: 'Include', exclude: 'Exclude' }}
        value={facet.exclude ? 'exclude' : 'include'}
        onChange={(sense) => setFacet(facet, { ...facet, exclude: sense === 'exclude' || undefined })}
      />
      <Button small look="quiet" className="h-6! text-xs" onClick={() => setFacet(facet, null)}>
        Clear
      </Button>
    </div>
  );
}
