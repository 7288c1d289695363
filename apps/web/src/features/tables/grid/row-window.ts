export const ROW_HEIGHT = 30;
/** Browsers cap an element's height, some at under 10 million pixels on a dense screen. */
const MAX_HEIGHT = 6_000_000;

/**
 * Scrolling through `total` rows in a space `height` tall. Past `MAX_HEIGHT`, a pixel of scrolling stands for
 * several of the rows' own.
 */
export function rowWindow(total: number, height: number) {
  const fullHeight = total * ROW_HEIGHT;
  const scrollHeight = Math.min(fullHeight, MAX_HEIGHT);
  const stretch = fullHeight > MAX_HEIGHT ? (fullHeight - height) / (scrollHeight - height) : 1;
  const offsetAt = (scrollTop: number) =>
    Math.max(0, Math.min(fullHeight - height, Math.round(scrollTop * stretch)));
  return {
    scrollHeight,
    stretch,
    /** The rows on screen, and how far up to move every row from its place in a list of full height. */
    at(scrollTop: number) {
      const offset = offsetAt(scrollTop);
      return {
        first: Math.floor(offset / ROW_HEIGHT),
        last: Math.min(total - 1, Math.floor((offset + height) / ROW_HEIGHT)),
        lift: stretch === 1 ? 0 : offset - scrollTop,
      };
    },
    /** The nearest scroll position that shows the whole row. */
    showing: (index: number, scrollTop: number) =>
      Math.min(
        Math.floor((index * ROW_HEIGHT) / stretch),
        Math.max(scrollTop, Math.ceil(((index + 1) * ROW_HEIGHT - height) / stretch - 1e-6)),
      ),
  };
}
