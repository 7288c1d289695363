import { TALLIES } from './tally';

export const TallyHeadings = () =>
  TALLIES.map(({ key, title, meaning }) => (
    <th key={key} title={meaning} className="text-right">
      {title}
    </th>
  ));
