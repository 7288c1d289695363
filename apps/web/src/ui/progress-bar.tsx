import { Progress } from '@base-ui/react/progress';

export function ProgressBar({
  label,
  fraction,
  className,
}: {
  label: string;
  /** Null where it is not known. */
  fraction: number | null;
  className?: string;
}) {
  return (
    <Progress.Root
      value={fraction === null ? null : Math.round(100 * Math.min(1, fraction))}
      aria-label={label}
      className={className}
    >
      <Progress.Track className="h-1.5 overflow-hidden rounded-full bg-line">
        <Progress.Indicator className="rounded-full bg-accent transition-[width] data-indeterminate:h-full data-indeterminate:opacity-40 motion-safe:data-indeterminate:animate-pulse" />
      </Progress.Track>
    </Progress.Root>
  );
}
