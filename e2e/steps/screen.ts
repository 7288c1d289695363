import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '@playwright/test';

/** The schemes differ in their colours alone, so no other rule could find in one what it does not in the other. */
const RULES = { light: {}, dark: { runOnly: ['color-contrast', 'link-in-text-block'] } };

/** What axe finds that is serious or critical. */
async function axeFaults(page, colorScheme) {
  await page.emulateMedia({ colorScheme });
  const hasAxe = await page.evaluate(() => {
    // A colour that is half-way through its transition is neither the light one nor the dark.
    for (const animation of document.getAnimations())
      if (animation instanceof CSSTransition) animation.finish();
    return 'axe' in window;
  });
  // Otherwise each run sends axe to the page anew, and again to a second page, which only frames need.
  const axe = new AxeBuilder({ page, axeSource: hasAxe ? '/* loaded */' : undefined }).setLegacyMode();
  const { violations } = await axe.options({ ...RULES[colorScheme], resultTypes: ['violations'] }).analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${colorScheme}, ${id}: ${html}\n${failureSummary}`),
    );
}

/** Runs in the page. Only a table of the user's data, code, or a strip of tabs or tools may be wider than its place. */
function layoutFaults() {
  const describe = (element) => element.outerHTML.slice(0, 200);
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowX);
  const mayBeWide = (element) =>
    element.matches('[role=grid], pre, input, textarea') ||
    (window.innerWidth < 640 && element.matches('.tab-strip, [data-strip]')) ||
    (scrolls(element) && element.querySelector(':scope > table') !== null);
  const scrollsSideways = (element) =>
    element.scrollWidth > element.clientWidth + 1 &&
    (element === document.documentElement || scrolls(element)) &&
    !mayBeWide(element);

  function isClipped(control) {
    const { left, right, width } = control.getBoundingClientRect();
    // What is there for screen readers alone is a pixel wide.
    if (width <= 1) return false;
    for (let frame = control.parentElement; frame; frame = frame.parentElement) {
      // Text that ends in an ellipsis is cut short on purpose.
      const { overflowX, textOverflow } = getComputedStyle(frame);
      if (mayBeWide(frame) || textOverflow === 'ellipsis') return false;
      const box = frame.getBoundingClientRect();
      if (overflowX !== 'visible' && (left < box.left - 1 || right > box.right + 1)) return true;
    }
    return left < 0 || right > window.innerWidth + 1;
  }

  /** Text that has been squeezed to a few letters a line. */
  function isSqueezed(element) {
    const { width, height } = element.getBoundingClientRect();
    const line = Number.parseFloat(getComputedStyle(element).lineHeight);
    return width > 1 && width < 2 * line && height > 4 * line && element.textContent.length > 8;
  }

  const texts = [...document.querySelectorAll('p, span, a, h1, h2, h3, dd, td')];
  const controls = [...document.querySelectorAll('a[href], button, input, select, textarea, summary')];
  return [
    ...[...document.querySelectorAll('*')]
      .filter(scrollsSideways)
      .map((at) => `scrolls sideways: ${describe(at)}`),
    ...controls.filter(isClipped).map((control) => `is clipped: ${describe(control)}`),
    ...texts.filter(isSqueezed).map((text) => `is squeezed: ${describe(text)}`),
  ];
}

/** Runs in the page. What its Content-Security-Policy has blocked since it was loaded. */
export function policyFaults() {
  const observer = new ReportingObserver(() => {}, { types: ['csp-violation'], buffered: true });
  observer.observe();
  return observer
    .takeRecords()
    .map(({ body }) => `${body.effectiveDirective} blocked ${body.blockedURL} in ${body.sourceFile}`);
}

export const PHONE = { width: 390, height: 844 };

async function phoneFaults(page) {
  const size = page.viewportSize();
  // Charts and menus take a frame or two to follow.
  async function resize(to) {
    await page.setViewportSize(to);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
    });
  }
  await resize({ ...size, width: PHONE.width });
  const faults = await page.evaluate(layoutFaults);
  await resize(size);
  return faults.map((fault) => `on a phone, ${fault}`);
}

async function findFaults(page) {
  // Next streams the title, so it can come after the page.
  await expect(page).toHaveTitle(/\S/);
  await expect(page.locator('[aria-busy=true], [role=status]:has-text("Loading")')).toHaveCount(0);
  return [
    ...(await page.evaluate(policyFaults)),
    ...(await page.evaluate(layoutFaults)),
    ...(await axeFaults(page, 'dark')),
    ...(await axeFaults(page, 'light')),
    ...(await phoneFaults(page)),
  ];
}

/**
 * Checks what is on screen, in light and dark: axe finds nothing serious, all fits the window's width and a phone's, and
 * the security policy has blocked nothing.
 * Call it once the screen is filled. The test goes on after a fault, so that one run lists them all.
 */
export async function checkScreen(page) {
  const { pathname } = new URL(page.url());
  let faults = await findFaults(page);
  // A screen that changes while axe reads it can show a fault that is in neither of its states.
  if (faults.length > 0) faults = await findFaults(page);
  expect.soft(faults, `Faults at ${pathname}`).toEqual([]);
  test.info().annotations.push({ type: 'checked screen', description: pathname });
}

export async function visitAndCheck(page, href) {
  // Each part of a screen fetches its own data.
  await page.goto(href, { waitUntil: 'networkidle' });
  await checkScreen(page);
}

/** Opens a dialog with a button, or with an item of that button's menu. Esc must give the focus back to it, or to `home`. */
export async function checkDialog(page, buttonName, itemName?, home?) {
  const button = page.getByRole('button', { name: buttonName, exact: true }).first();
  await expect(button).toBeEnabled();
  await button.press('Enter');
  if (itemName) await page.getByRole('menuitem', { name: itemName }).press('Enter');
  await expect(page.getByRole('dialog').locator(':scope:focus-within')).toBeVisible();
  await checkScreen(page);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect.soft(home ?? button).toBeFocused();
}
