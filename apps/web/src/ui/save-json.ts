/** Has the browser download a text that the page holds. */
export function saveJson(fileName: string, text: string): void {
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`;
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
}
