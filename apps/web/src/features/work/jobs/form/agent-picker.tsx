import { Combobox } from '@base-ui/react/combobox';
import type { AgentChoice } from '@emend/core';
import { Check, ChevronDown, X } from 'lucide-react';
import { useId, useMemo } from 'react';
import { AgentIcon } from '@/features/work/jobs/agent-icon';
import { Letter } from '@/features/work/jobs/letter';
import type { Place } from '@/features/work/jobs/words';
import type { Output } from '@/server/calls';

export type JobOptions = Output<'getJobOptions'>;

interface Option {
  readonly agent: AgentChoice;
  readonly label: string;
  readonly text?: string;
}

const ANYONE_MEANS = {
  detect: 'Whoever reports a cell.',
  repair: 'Emend chooses among the curators.',
  validate: 'Emend chooses among the validators.',
};

const keyOf = (agent: AgentChoice) => (agent.kind === 'anyone' ? '*' : `${agent.kind}/${agent.id}`);

function optionsFor({ work }: Place, { people, groups, programs }: JobOptions) {
  const able = (
    kind: 'person' | 'group' | 'program',
    agents: readonly {
      id: string;
      name: string;
      does: readonly string[];
      description?: string;
      isAway?: boolean;
    }[],
  ): Option[] =>
    agents
      .filter(({ does }) => does.includes(work))
      .map(({ id, name, description, isAway }) => ({
        agent: { kind, id },
        label: name,
        text: isAway ? 'Away' : description,
      }));
  const anyone: Option = { agent: { kind: 'anyone' }, label: 'Anyone (*)', text: ANYONE_MEANS[work] };
  return [
    { title: 'People', items: [anyone, ...able('group', groups), ...able('person', people)] },
    { title: 'Programs', items: able('program', programs) },
  ].filter(({ items }) => items.length > 0);
}

function OptionList() {
  return (
    <Combobox.Popup className="max-h-[min(var(--available-height),24rem)] w-(--anchor-width) scroll-py-1 overflow-y-auto overscroll-contain rounded-lg border bg-page p-1 shadow-lg">
      <Combobox.Empty>
        <p className="px-2.5 py-1.5 text-muted">No person or program of that name can do this.</p>
      </Combobox.Empty>
      <Combobox.List>
        {({ title, items }: { title: string; items: Option[] }) => (
          <Combobox.Group key={title} items={items}>
            <Combobox.GroupLabel className="eyebrow px-2.5 pt-2 pb-1">{title}</Combobox.GroupLabel>
            <Combobox.Collection>
              {(option: Option) => (
                <Combobox.Item
                  key={keyOf(option.agent)}
                  value={option}
                  aria-label={option.label}
                  aria-description={option.text}
                  className="flex cursor-pointer items-center gap-2 rounded-md px-2.5 py-1.5 data-highlighted:bg-hover"
                >
                  <AgentIcon kind={option.agent.kind} />
                  <span className="truncate">{option.label}</span>
                  <span className="flex-1 truncate text-muted text-xs">{option.text}</span>
                  <Combobox.ItemIndicator>
                    <Check aria-hidden="true" className="size-3.5 text-accent" />
                  </Combobox.ItemIndicator>
                </Combobox.Item>
              )}
            </Combobox.Collection>
          </Combobox.Group>
        )}
      </Combobox.List>
    </Combobox.Popup>
  );
}

const Chip = ({ agent, label }: Option) => (
  <Combobox.Chip
    aria-label={label}
    className="flex h-6 max-w-full items-center gap-1.5 rounded-sm bg-hover pl-1.5"
  >
    <AgentIcon kind={agent.kind} />
    <span className="truncate">{label}</span>
    <Combobox.ChipRemove aria-label={`Remove ${label}`} className="h-full pr-1.5 text-muted hover:text-ink">
      <X aria-hidden="true" className="size-3" />
    </Combobox.ChipRemove>
  </Combobox.Chip>
);

/** Fills one of a job's places with any number of people, groups and programs. */
export function AgentPicker(props: {
  place: Place;
  options: JobOptions;
  value: readonly AgentChoice[];
  onChange: (agents: AgentChoice[]) => void;
}) {
  const { place, options, value, onChange } = props;
  const id = useId();
  const groups = useMemo(() => optionsFor(place, options), [place, options]);
  const chosen = useMemo(() => {
    const known = new Map(groups.flatMap(({ items }) => items).map((item) => [keyOf(item.agent), item]));
    // A copied job may name someone who has left since.
    return value.map((agent) => known.get(keyOf(agent)) ?? { agent, label: 'No longer available' });
  }, [groups, value]);
  return (
    <Combobox.Root
      multiple
      autoHighlight
      items={groups}
      value={chosen}
      isItemEqualToValue={(a, b) => keyOf(a.agent) === keyOf(b.agent)}
      onValueChange={(picked, { reason }) => {
        // Esc closes the list, and a second press must not empty the place.
        if (reason !== 'escape-key') onChange(picked.map(({ agent }) => agent));
      }}
    >
      <div className="grid grid-cols-1 items-start sm:grid-cols-[10.5rem_minmax(0,1fr)]">
        <div className="flex h-8 items-center gap-2">
          <Letter>{place.letter}</Letter>
          <label htmlFor={id} className="font-medium">
            {place.question}
          </label>
        </div>
        <Combobox.InputGroup className="flex min-h-8 touch:min-h-11 cursor-text items-center rounded-md border border-edge p-0.75 focus-within:border-accent focus-within:outline-1 focus-within:outline-accent">
          <Combobox.Chips className="flex min-w-0 flex-1 flex-wrap gap-1">
            {chosen.map((option) => (
              <Chip key={keyOf(option.agent)} {...option} />
            ))}
            <Combobox.Input
              id={id}
              placeholder={chosen.length === 0 ? 'Nobody' : undefined}
              className="h-6 w-12 flex-1 px-1.5 outline-none"
            />
          </Combobox.Chips>
          <ChevronDown aria-hidden="true" className="mx-1 size-3.5 shrink-0 text-muted" />
        </Combobox.InputGroup>
      </div>
      <Combobox.Portal>
        <Combobox.Positioner sideOffset={4}>
          <OptionList />
        </Combobox.Positioner>
      </Combobox.Portal>
    </Combobox.Root>
  );
}
