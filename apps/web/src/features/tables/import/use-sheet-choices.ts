import { sheetChoiceSchema, tableOfSheet } from '@emend/api/files/sheet-choice';
import type { ReadingSettings } from '@emend/formats/settings';
import { parseAsJson, useQueryState } from 'nuqs';
import type { FilePreviewState } from './use-file-preview';

/**
 * Which sheets of a workbook to import. Until any is ticked, it is the one in the preview. After that the preview can
 * go from sheet to sheet, and each keeps its header row. What is ticked is kept in the address.
 */
export function useSheetChoices(preview: FilePreviewState) {
  const [ticked, setTicked] = useQueryState('sheets', parseAsJson(sheetChoiceSchema.array()));
  const { settings, request } = preview;
  const names = request.data?.sheets ?? [];
  const shown = settings.sheet ?? request.data?.reading?.settings.sheet;
  const asShown = shown === undefined ? [] : [{ sheet: shown, headerLine: settings.headerLine }];
  const known = [...asShown, ...(ticked ?? [])];
  const choicesOf = (wanted: string[]) =>
    names.flatMap((sheet) =>
      wanted.includes(sheet) ? (known.find((one) => one.sheet === sheet) ?? { sheet }) : [],
    );
  const chosen = (ticked ?? asShown).map(({ sheet }) => sheet);
  const choices = choicesOf(chosen);
  const isJustShown = !ticked || (chosen.length === 1 && chosen[0] === shown);
  const tables = choices.map((choice) => tableOfSheet(choice, { format: settings.format }));

  return {
    names,
    chosen,
    isJustShown,
    tick: (wanted: string[]) => void setTicked(choicesOf(wanted)),
    /** In place of the preview's own. */
    choose(next: ReadingSettings) {
      const isOtherSheet = next.sheet !== undefined && next.sheet !== shown;
      const kept = isOtherSheet ? choices.find(({ sheet }) => sheet === next.sheet) : undefined;
      setTicked(ticked && next.format === settings.format ? choices : null);
      preview.choose({ ...next, ...kept });
    },
    toImport:
      tables.length > 1
        ? { settings, sheets: tables }
        : { settings: isJustShown ? settings : (tables[0]?.settings ?? {}) },
    isReady: isJustShown ? preview.isReady : tables.length > 0,
  };
}
