import { figure } from '@emend/text/words';

export const PLACES = [
  { key: 'detectors', work: 'detect', letter: 'D', question: 'Who finds errors?' },
  { key: 'repairers', work: 'repair', letter: 'R', question: 'Who repairs them?' },
  { key: 'validators', work: 'validate', letter: 'V', question: 'Who validates?' },
] as const;

export type Place = (typeof PLACES)[number];

export const STRATEGY_NAMES = { quality: 'Quality first', cost: 'Cost first' };

export const WORK_NAMES = { detect: 'Find errors', label: 'Label', repair: 'Repair', validate: 'Validate' };

export function duration(minutes: number): string {
  if (minutes > 0 && minutes < 1) return '< 1 min';
  const whole = Math.round(minutes);
  const [hours, rest] = [Math.floor(whole / 60), whole % 60];
  if (hours === 0) return `${rest} min`;
  return rest === 0 ? `${figure(hours)} h` : `${figure(hours)} h ${rest} min`;
}

export const SAMPLINGS = {
  broad: {
    title: 'Broad',
    text: 'The repairs that say something about the most rules, programs and people at once.',
  },
  isolate: {
    title: 'Isolate',
    text: 'The repairs that best tell which rule, program or person is at fault.',
  },
  doubtful: { title: 'Doubtful', text: 'The cells that programs are least sure of.' },
  audit: {
    title: 'Audit',
    text: 'Cells drawn at random, flagged or not, which tells how many errors are left.',
  },
  second: {
    title: 'Second opinions',
    text: 'Cells that have a verdict, for someone else to judge without seeing it.',
  },
  again: { title: 'Check again', text: 'Repairs drawn at random, validated or not.' },
};
