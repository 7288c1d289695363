/** For a dialog to give the keyboard back to. */
export const findGrid = () => document.querySelector<HTMLElement>('[data-grid-input]');
