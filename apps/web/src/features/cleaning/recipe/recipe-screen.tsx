'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Page, Placeholder } from '@/ui/page';
import { Pending } from '@/ui/states';
import { ApplyDialog } from './apply-dialog';
import { ExportButton } from './export-button';
import { StepList } from './step-list';

export function RecipeScreen() {
  const { id: tableId, version } = useTableState();
  const status = useQuery({
    ...query('getRecipe', { tableId }, `${version}`),
    placeholderData: keepPreviousData,
  });
  const [isApplying, setIsApplying] = useState(false);
  if (!status.data) return <Pending of={status} />;
  const { steps, canChange, canExport } = status.data;
  return (
    <Page
      title="Recipe"
      text="These steps run in order on each new file. Changes here count from the next load."
      isOnlyRead={!canExport}
      actions={
        <>
          {canChange && <Button onClick={() => setIsApplying(true)}>Apply a recipe…</Button>}
          {canExport && <ExportButton />}
        </>
      }
    >
      {steps.length > 0 ? (
        <StepList {...{ steps, canChange }} />
      ) : (
        <Placeholder>
          There are no steps yet. Reshape the table, fix cells in bulk or accept a pattern, and it is kept
          here.
        </Placeholder>
      )}
      {isApplying && <ApplyDialog onClose={() => setIsApplying(false)} />}
    </Page>
  );
}
