import {
  Bot,
  Columns3,
  FileUp,
  Flag,
  Link2,
  ListChecks,
  Lock,
  Pencil,
  ShieldCheck,
  Tag,
  Undo2,
} from 'lucide-react';
import type { Output } from '@/server/calls';

export type Changeset = Output<'listChangesets'>['changesets'][number];

export const KINDS = {
  edit: { Icon: Pencil, label: 'Edits' },
  label: { Icon: Tag, label: 'Labels' },
  review: { Icon: ListChecks, label: 'Reviews' },
  verdict: { Icon: ShieldCheck, label: 'Verdicts' },
  report: { Icon: Flag, label: 'Reports' },
  program: { Icon: Bot, label: 'Programs’ work' },
  step: { Icon: Columns3, label: 'Step' },
  link: { Icon: Link2, label: 'Duplicates' },
  import: { Icon: FileUp, label: 'Files loaded' },
  settings: { Icon: Lock, label: 'Column settings' },
  undo: { Icon: Undo2, label: 'Undos' },
} satisfies Record<Changeset['kind'], unknown>;
