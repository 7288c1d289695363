import { Notice } from '@/ui/states';

export function LeftOut({ titles }: { titles: readonly string[] }) {
  if (titles.length === 0) return null;
  return (
    <Notice tone="warn">
      Left out, as they rest on rows that were chosen in one table:
      <ul className="list-disc pl-5">
        {[...new Set(titles)].map((title) => (
          <li key={title}>{title}</li>
        ))}
      </ul>
    </Notice>
  );
}
