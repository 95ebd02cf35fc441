// What a page shows, and whether a fresh load of it shows the same.

import { expect } from "../browser/fixtures.js";

/** Runs in the page. It gives a line for each visible text, and for each control's state. */
function describePage() {
  // What tells of something that has just happened in this tab, or only counts the seconds.
  const passing = ".spoken, .bubble, .outcome, .confetti, .problem, [role=timer], .time, [data-action=live], .undo";
  const facts = ["aria-label", "aria-disabled", "aria-pressed", "aria-current", "href", "data-seeds", "data-last"];
  const lines = [`title ${document.title}`, `lang ${document.documentElement.lang}`];
  const visit = (element) => {
    const isDrawn = element.checkVisibility() || getComputedStyle(element).display === "contents";
    if (!isDrawn || element.matches(passing)) return;
    for (const name of facts) if (element.hasAttribute(name)) lines.push(`${name} ${element.getAttribute(name)}`);
    if (element.matches("input, select")) lines.push(`value ${element.value} ${element.checked}`);
    if (element.disabled) lines.push("disabled");
    for (const node of element.childNodes) {
      if (node instanceof Element) visit(node);
      else if (node.textContent.trim()) lines.push(node.textContent.trim());
    }
  };
  visit(document.body);
  // Each private link has a key of its own.
  return lines.map((line) => line.replace(/#(games|seat)=\w+/, "#$1="));
}

/** Presses a control if it is there. A key does it, because a tap on what has only just appeared does not count. */
export function pressIfThere(page, selector) {
  return page.evaluate((selector) => {
    const control = [...document.querySelectorAll(selector)].find((one) => one.checkVisibility());
    control?.click();
    return Boolean(control);
  }, selector);
}

/** News and tips are told once, to whoever is looking. */
const TOLD_ONCE = '[data-prompt="news"] button, [data-action="tip-read"], [data-action="problem-read"]';

/** Opens in the fresh page what the reader has open in theirs. It may not be possible yet. */
async function openTheSame(fresh, reader) {
  const read = (page) =>
    page.evaluate(() => ({
      panel: document.querySelector('.tool[aria-expanded="true"]')?.dataset.action,
      game: document.querySelector(".moves select")?.value,
      move: document.querySelector(".table")?.dataset.at,
      hasSheet: document.querySelector("dialog[open]") !== null,
    }));
  const [theirs, ours] = [await read(reader.page), await read(fresh.page)];
  if (theirs.game !== ours.game && ours.game) await fresh.page.locator(".moves select").selectOption(theirs.game);
  else if (theirs.move !== ours.move) {
    if (!(await pressIfThere(fresh.page, `[data-move="${theirs.move}"]`)) && !ours.panel) {
      await pressIfThere(fresh.page, '[data-action="moves"]');
    }
  } else if (theirs.panel !== ours.panel)
    await pressIfThere(fresh.page, `.bar [data-action="${theirs.panel ?? ours.panel}"]`);
  else if (theirs.hasSheet) {
    while (fresh.pressed < reader.trail.length && (await pressIfThere(fresh.page, reader.trail[fresh.pressed])))
      fresh.pressed++;
  }
}

/** Chromium can lose the request to close a page that is going elsewhere by itself, and then never answers. */
async function close(page) {
  if (!page || page.isClosed()) return;
  await expect(() => page.goto("about:blank", { timeout: 5000 })).toPass({ timeout: 20_000 });
  await page.close();
}

/** `reader.trail` has the presses that led to the sheet which is open. A sheet that they no longer reach is stale. */
export async function expectAsFresh(reader) {
  const { page } = reader;
  let fresh = null;
  const compare = async () => {
    // What a tab has put away stays so across a reload.
    const tab = await page.evaluate(() => ({ url: location.href, state: { ...history.state, extra: false } }));
    const hasSheet = await page.locator("dialog[open]").count();
    const identity = JSON.stringify([tab, hasSheet]);
    if (fresh?.identity !== identity) {
      await close(fresh?.page);
      fresh = { page: await page.context().newPage(), identity, pressed: 0 };
      await fresh.page.addInitScript(
        (state) => history.length <= 2 && !history.state && history.replaceState(state, ""),
        tab.state,
      );
      await fresh.page.goto(tab.url);
    }
    for (const one of [page, fresh.page]) await pressIfThere(one, TOLD_ONCE);
    await expect(page.locator("main > *").first()).toBeAttached({ timeout: 1000 });
    await openTheSame(fresh, reader);
    const [shown, loaded] = await Promise.all([page, fresh.page].map((one) => one.evaluate(describePage)));
    expect(await page.locator('.connecting, .too-old, [data-connection="lost"]').count()).toBe(0);
    expect(shown, `${reader.name} against a fresh load`).toEqual(loaded);
  };
  await expect(compare)
    .toPass({ intervals: [30, 60, 120, 250], timeout: 30_000 })
    .finally(() => close(fresh?.page));
}
