import { Plus, Users, X } from 'lucide-react';
import { useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { SelectionPicker, wholeTable } from '@/features/tables/selection/selection-picker';
import { Button } from '@/ui/button';
import { DialogButton } from '@/ui/dialog-button';
import { SelectField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Section } from '@/ui/page';
import { actionColumn, Table } from '@/ui/table';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import { holderOf, holderOptions, type Team } from './team';

function DeclareDialog(props: { options: ReturnType<typeof holderOptions>; onClose: () => void }) {
  const { onClose } = props;
  // Fixed when it opens, so that the chosen one is always among them.
  const [options] = useState(props.options);
  const { tables } = useDataset();
  const declare = useChange('declareKnowledge', onClose);
  const form = useForm(
    { who: options[0].value, selection: { ...wholeTable(tables[0]), columnIds: [] as number[] } },
    ({ who, selection }) => declare.mutateAsync({ holder: holderOf(options, who), selection }),
  );
  return (
    <FormDialog
      title="Declare knowledge"
      action="Declare"
      disabled={form.values.selection.columnIds.length === 0}
      form={form}
      onClose={onClose}
    >
      <SelectField label="Who knows these cells?" autoFocus options={options} {...form.field('who')} />
      <SelectionPicker tables={tables} {...form.field('selection')} />
    </FormDialog>
  );
}

export function Knowledge({ people, groups, others, knowledge }: Team) {
  const canManage = useDataset().can.includes('manage');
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
          <DialogButton
            disabled={options.length === 0}
            dialog={(close) => <DeclareDialog options={options} onClose={close} />}
          >
            <Plus />
            Declare knowledge
          </DialogButton>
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
    </Section>
  );
}
