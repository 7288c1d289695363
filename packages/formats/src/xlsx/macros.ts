import { CONTENT_TYPES, type Parts, SPREADSHEET_TYPE } from './parts';
import { decoded, encoded } from './xml';
import { inserting, markupOf, prefixOf, withAttributes } from './xml-edits';

const WITH_MACROS = 'application/vnd.ms-excel.sheet.macroEnabled.main+xml';
const WITHOUT_MACROS = `${SPREADSHEET_TYPE}.sheet.main+xml`;

/** Excel opens a workbook only if its type agrees with its name, and only one named .xlsm may have macros. */
export async function fitToName(parts: Parts, workbookPath: string, isXlsm: boolean): Promise<void> {
  const [PartName, ContentType] = [`/${workbookPath}`, isXlsm ? WITH_MACROS : WITHOUT_MACROS];
  if (!isXlsm) await parts.remove(workbookPath, ['vbaProject']);
  if (!parts.has(CONTENT_TYPES)) return;
  await parts.edit(CONTENT_TYPES, (root) => {
    const own = root.children.find(
      ({ attributes }) => decoded(attributes.PartName).toLowerCase() === PartName.toLowerCase(),
    );
    const type = own ?? root.children.find(({ attributes }) => attributes.Extension === 'xml');
    if (type?.attributes.ContentType === ContentType) return [];
    if (own) return [withAttributes(own, { ContentType })];
    return [
      inserting(
        root.contentEnd,
        markupOf(`${prefixOf(root)}Override`, { PartName: encoded(PartName), ContentType }),
      ),
    ];
  });
}
