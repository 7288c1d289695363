import { figure } from '@/controls/figures';

export const PLACES = [
  { key: 'detectors', work: 'detect', letter: 'D', question: 'Who finds errors?' },
  { key: 'repairers', work: 'repair', letter: 'R', question: 'Who repairs them?' },
  { key: 'validators', work: 'validate', letter: 'V', question: 'Who validates?' },
] as const;

export type Place = (typeof PLACES)[number];

export const STRATEGY_NAMES = { quality: 'Quality first', cost: 'Cost first' };

export const WORK_NAMES = { detect: 'Find errors', label: 'Label', repair: 'Repair', validate: 'Validate' };

/** Budgets and hourly costs are in one currency, which Emend need not know. */
export const money = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 })
  .format;

export function duration(minutes: number): string {
  if (minutes > 0 && minutes < 1) return '< 1 min';
  const whole = Math.round(minutes);
  const [hours, rest] = [Math.floor(whole / 60), whole % 60];
  if (hours === 0) return `${rest} min`;
  return rest === 0 ? `${figure(hours)} h` : `${figure(hours)} h ${rest} min`;
}
