import { figure } from '@emend/text/words';
import { money } from '@/ui/figures';

export const TermsHeaders = () => (
  <>
    <th className="whitespace-nowrap text-right">Hourly cost</th>
    <th className="text-right">Capacity</th>
  </>
);

export const TermsCells = ({ hourlyCost, capacity }: { hourlyCost: number; capacity: number | null }) => (
  <>
    <td className="text-right">{hourlyCost ? money(hourlyCost) : <span className="text-muted">–</span>}</td>
    <td className="whitespace-nowrap text-right">
      {capacity === null ? <span className="text-muted">No limit</span> : figure(capacity)}
    </td>
  </>
);
