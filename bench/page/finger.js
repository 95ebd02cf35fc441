// A finger on a phone's glass.

/** How long it rests there in an ordinary tap. */
const TAP_MS = 80;

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Slows the page's CPU by `slowness`, runs `watch` in the page, and taps the middle of `target`. */
export async function tapSlowly(target, slowness, watch) {
  const page = target.page();
  const { x, y, width, height } = await target.boundingBox();
  const phone = await page.context().newCDPSession(page);
  await phone.send("Emulation.setCPUThrottlingRate", { rate: slowness });
  await page.evaluate(watch);
  const finger = { x: x + width / 2, y: y + height / 2 };
  const pressed = phone.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [finger] });
  await Promise.all([pressed, page.waitForTimeout(TAP_MS)]);
  await phone.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  const figures = await page.evaluate(() => window.figures);
  await phone.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  return figures;
}
