export const AXIS = { tick: { fontSize: 11, fill: 'var(--color-muted)' }, tickLine: false, axisLine: false };
export const GRID = { vertical: false, stroke: 'var(--color-line)' };
export const MARGIN = { top: 8, right: 12, bottom: 0, left: 0 };
export const SHARE_AXIS = {
  ...AXIS,
  width: 40,
  domain: [0, 1],
  ticks: [0, 0.25, 0.5, 0.75, 1],
  tickFormatter: (share: number) => `${100 * share}%`,
};
/** Pale enough for an interval to be drawn over it. */
export const SOFT_ACCENT = 'color-mix(in srgb, var(--color-accent) 50%, var(--color-page))';
/** For an `ErrorBar` over rows that have a `spread`. */
export const INTERVAL = {
  dataKey: 'spread',
  stroke: 'var(--color-ink)',
  strokeWidth: 1,
  width: 4,
  isAnimationActive: false,
};
