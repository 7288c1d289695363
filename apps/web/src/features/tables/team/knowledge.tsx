import { Plus, Users, X } from 'lucide-react';
import { useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { SelectionPicker, wholeTable } from '@/features/tables/selection/selection-picker';
import { Button } from '@/ui/button';
import { SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Section } from '@/ui/page';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { holderOptions, type Team } from './team';

function DeclareDialog({
  options,
  onClose,
}: {
  options: ReturnType<typeof holderOptions>;
  onClose: () => void;
}) {
  const { tables } = useDataset();
  const [chosen, setChosen] = useState(options[0]);
  const [selection, setSelection] = useState({ ...wholeTable(tables[0]), columnIds: [] as number[] });
  const declare = useChange('declareKnowledge', onClose);
  return (
    <FormDialog
      title="Declare knowledge"
      action="Declare"
      disabled={selection.columnIds.length === 0}
      onSubmit={() => declare.mutateAsync({ holder: chosen.holder, selection })}
      onClose={onClose}
    >
      <SelectField
        label="Who knows these cells?"
        autoFocus
        options={options}
        value={chosen.value}
        onChange={(id) => setChosen(options.find(({ value }) => value === id) ?? chosen)}
      />
      <SelectionPicker tables={tables} value={selection} onChange={setSelection} />
    </FormDialog>
  );
}

export function Knowledge({ people, groups, others, knowledge }: Team) {
  const canManage = useDataset().can.includes('manage');
  const [isDeclaring, setIsDeclaring] = useState(false);
  const withdraw = useChange('withdrawKnowledge');
  // A group needs no role of its own to say what its members know.
  const options = holderOptions({
    people: people.filter(({ isActive }) => isActive),
    groups: [...groups, ...others.groups],
  });
  return (
    <Section
      title="Who knows what"
      text="Tasks go to those who know the cells. Someone with nothing declared may be asked about any."
      actions={
        canManage && (
          <Button disabled={options.length === 0} onClick={() => setIsDeclaring(true)}>
            <Plus />
            Declare knowledge
          </Button>
        )
      }
    >
      <Table<Team['knowledge'][number]>
        rows={knowledge}
        rowKey={({ id }) => id}
        empty="Nothing is declared yet."
        columns={[
          {
            title: 'Who',
            className: 'w-1/4 max-w-0',
            cell: ({ name, isGroup }) => (
              <span className="flex items-center gap-2 font-medium">
                <span className="truncate">{name}</span>
                {isGroup && <Users role="img" aria-label="Group" className="size-3.5 shrink-0 text-muted" />}
              </span>
            ),
          },
          { title: 'Knows', className: 'wrap-anywhere', cell: ({ cells }) => cells },
          canManage &&
            actionColumn(({ id, name, cells }) => (
              <Button
                small
                look="quiet"
                aria-label={`Remove what ${name} knows: ${cells}`}
                disabled={withdraw.isPending}
                onClick={() => withdraw.mutate({ knowledgeId: id })}
              >
                <X />
              </Button>
            )),
        ]}
      />
      {isDeclaring && <DeclareDialog options={options} onClose={() => setIsDeclaring(false)} />}
    </Section>
  );
}
