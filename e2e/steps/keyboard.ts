import { expect } from '@playwright/test';

/** It has the keyboard for the grid, while no cell is being edited. */
export const gridInputOf = (page) => page.getByRole('textbox', { name: 'Type in the grid' });

/** Far more than any screen has, so only a control that is out of the keyboard's reach meets it. */
const MOST_STOPS = 120;

/** Runs in the page. A combobox has its ring on the group around its input, and the grid on its active cell. */
function readFocus(target) {
  const focused = document.activeElement;
  const active = document.getElementById(focused.getAttribute('aria-activedescendant'));
  const ringed = [focused, active, focused.closest('[role=group]')].filter(Boolean);
  // Focus that leaves the page, or that a dialog is about to send round, rests on nothing.
  const isOnControl = focused !== document.body && !focused.hasAttribute('data-base-ui-focus-guard');
  const isUnseen =
    isOnControl && ringed.every((element) => getComputedStyle(element).outlineStyle === 'none');
  return { isThere: focused === target, unseen: isUnseen ? focused.outerHTML.slice(0, 200) : null };
}

/** Presses Tab, or another key, until the control has the focus. Every stop on the way must show it. */
export async function tabTo(control, key = 'Tab') {
  await expect(control).toBeEnabled();
  for (let stops = 0; stops < MOST_STOPS; stops++) {
    const { isThere, unseen } = await control.evaluate(readFocus);
    if (unseen && stops > 0) throw new Error(`The focus cannot be seen on ${unseen}`);
    if (isThere) return;
    await control.page().keyboard.press(key);
  }
  throw new Error(`${key} does not reach ${control}`);
}

export async function pressOn(control, key = 'Enter') {
  await tabTo(control);
  await control.page().keyboard.press(key);
}

/** Types over a field's text, which Tab selects, or picks a list's option by its first letters. */
export async function typeInto(field, text) {
  await tabTo(field);
  await field.page().keyboard.type(text);
}
