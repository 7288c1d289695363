import { Progress } from '@base-ui/react/progress';

export function ProgressBar({
  label,
  fraction,
  className,
}: {
  label: string;
  fraction: number;
  className?: string;
}) {
  return (
    <Progress.Root value={Math.round(100 * Math.min(1, fraction))} aria-label={label} className={className}>
      <Progress.Track className="h-1.5 overflow-hidden rounded-full bg-line">
        <Progress.Indicator className="rounded-full bg-accent transition-[width]" />
      </Progress.Track>
    </Progress.Root>
  );
}
