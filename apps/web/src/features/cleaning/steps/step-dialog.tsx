'use client';

import { type ComponentType, type ReactNode, useState } from 'react';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { OpenStep } from '@/features/tables/step-menu/step-menu';
import { STEP_TITLES, type StepKind, type StepRequest } from '@/features/tables/step-menu/step-request';
import { findGrid } from '@/features/tables/table/find-grid';
import { useTableState } from '@/features/tables/table/table-context';
import { Dialog } from '@/ui/dialog';
import { Notice } from '@/ui/states';
import { AddRowForm } from './forms/add-row';
import { ConvertForm } from './forms/convert';
import { DuplicateForm } from './forms/duplicate';
import { FillDownForm } from './forms/fill-down';
import { FormulaForm } from './forms/formula';
import { JoinRowsForm } from './forms/join-rows';
import { LookUpForm } from './forms/look-up';
import { MergeForm } from './forms/merge';
import { MergeRowsForm } from './forms/merge-rows';
import { RemoveColumnsForm } from './forms/remove-columns';
import { RemoveRowsForm } from './forms/remove-rows';
import { RenameForm } from './forms/rename';
import { ReorderForm } from './forms/reorder';
import { SplitForm } from './forms/split';
import { SplitRowsForm } from './forms/split-rows';
import { type FormProps, useStepDraft } from './use-step-draft';

const FORMS: Record<StepKind, { Form: ComponentType<FormProps>; title?: (column: string) => string }> = {
  rename: { Form: RenameForm, title: (column) => `Rename ${column}` },
  reorder: { Form: ReorderForm, title: () => 'Reorder columns' },
  duplicate: { Form: DuplicateForm, title: (column) => `Duplicate ${column}` },
  removeColumns: { Form: RemoveColumnsForm, title: () => 'Remove columns' },
  split: { Form: SplitForm, title: (column) => `Split ${column} into columns` },
  merge: { Form: MergeForm },
  convert: { Form: ConvertForm, title: (column) => `Convert ${column}` },
  fillDown: { Form: FillDownForm },
  lookUp: { Form: LookUpForm },
  formula: { Form: FormulaForm },
  addRow: { Form: AddRowForm },
  removeRows: { Form: RemoveRowsForm },
  splitRows: { Form: SplitRowsForm, title: (column) => `Split ${column} into rows` },
  joinRows: { Form: JoinRowsForm, title: (column) => `Join the rows of ${column}` },
  mergeRows: { Form: MergeRowsForm },
};

function StepDialog({ request, onClose }: { request: StepRequest; onClose: () => void }) {
  const draft = useStepDraft(request, onClose);
  const column = draft.columns.find(({ id }) => id === request.columnId);
  const { Form, title } = FORMS[request.kind];
  return (
    <Dialog
      open
      wide
      finalFocus={findGrid}
      title={(column && title?.(column.title)) ?? STEP_TITLES[request.kind]}
      onClose={onClose}
    >
      {column ? (
        <Form {...{ draft, column }} />
      ) : (
        <Notice tone="warn">This column is no longer in the table.</Notice>
      )}
    </Dialog>
  );
}

/** Goes around the grid. It holds the dialog, which must outlive the menu that opens it. */
export function StepProvider({ children }: { children: ReactNode }) {
  const { can } = useTableState();
  const { at } = useGridView();
  const [request, setRequest] = useState<StepRequest>();
  const mayReshape = can.includes('reshape') && at === undefined;
  return (
    <OpenStep value={mayReshape ? setRequest : null}>
      {children}
      {mayReshape && request && <StepDialog request={request} onClose={() => setRequest(undefined)} />}
    </OpenStep>
  );
}
