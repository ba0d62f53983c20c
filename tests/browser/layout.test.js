// The page stays usable at each size of matrix and window, and leaves a screenshot of each.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, WIDE, cell, file, focused, inSight, visit } from "./browser.js";

for (const name of ["7x15", "90x12", "24x36", "7x120"]) {
  for (const [width, viewport] of Object.entries({ wide: WIDE, narrow: NARROW })) {
    for (const colorScheme of ["light", "dark"]) {
      test(`${name}, ${width}, ${colorScheme}`, () =>
        visit(name, { viewport, colorScheme }, async (page) => {
          const shoot = (end) =>
            page.screenshot({ path: file(`${name}-${width}-${colorScheme}${end}.png`) });
          await shoot("");
          const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
          assert.ok(overflow <= 0, "only the grid scrolls sideways");
          await checkColours(page, colorScheme);

          const last = await page.locator("td").last().getAttribute("id");
          const link = `${page.url()}#${last}`;
          // Arrives from elsewhere: a reload would restore whichever scroll position was last saved.
          await page.goto("about:blank");
          await page.goto(link);
          await shoot("-linked");
          assert.ok(await inSight(cell(page, last)), "the linked cell");
          assert.ok(await inSight(page.locator(".why:visible")), "its reason");
          assert.ok(await inSight(page.locator("thead th a").last()), "its capability");
          assert.ok(await inSight(page.locator("tbody th a").last()), "its lane");

          for (const key of [...Array(6).fill("ArrowUp"), ...Array(12).fill("ArrowLeft")]) {
            await page.keyboard.press(key);
            assert.ok(await inSight(page.locator(":focus")), "no header covers the focus");
          }
        }));
    }
  }
}

for (const name of ["7x15", "90x12"]) {
  for (const viewport of [{ width: 844, height: 320 }, { width: 390, height: 420 }]) {
    test(`${name}: the panel leaves its cell in sight at ${viewport.width} × ${viewport.height}`, () =>
      visit(name, { viewport }, async (page) => {
        await page.locator("td > a").nth(1).click();
        for (const key of ["End", ...Array(6).fill("ArrowDown"), ...Array(6).fill("ArrowUp")]) {
          await page.keyboard.press(key);
          assert.ok(await inSight(page.locator(":focus")), await focused(page));
        }
        await page.screenshot({ path: file(`${name}-short-${viewport.width}.png`) });
      }));
  }
}

test("a click at the foot of the window leaves its cell in sight", () =>
  visit("7x15", { viewport: { width: 844, height: 480 } }, async (page) => {
    const target = cell(page, "sub_session/gate");
    await target.evaluate((it) => scrollBy(0, it.getBoundingClientRect().bottom + 20 - innerHeight));
    const { x, y } = await target.boundingBox();
    await page.mouse.click(x + 10, y + 10);
    assert.ok(await inSight(target));
    assert.ok(await inSight(page.locator(".why:visible")));
  }));

for (const colorScheme of ["light", "dark"]) {
  test(`every mark of the legend is legible in ${colorScheme}`, () =>
    visit("agent", { colorScheme }, (page) => checkColours(page, colorScheme)));

  test(`the Resume column is legible under a filter in ${colorScheme}`, () =>
    visit("everything", { colorScheme, hash: "?text=gate" }, async (page) => {
      const style = (element) => {
        const { color, backgroundColor, opacity } = getComputedStyle(element);
        return { color, backgroundColor, opacity };
      };
      const grid = await page.locator(".grid").evaluate(style);
      for (const id of ["resume:lead", "resume:fork", "resume:fleet_worker"]) {
        const { color, backgroundColor, opacity } = await cell(page, id).evaluate(style);
        assert.deepEqual([opacity, backgroundColor], ["1", "rgba(0, 0, 0, 0)"]);
        assert.ok(contrast([color, grid.backgroundColor]) >= 4.5, id);
      }
    }));
}

/** The page follows the scheme, and each posture's text meets WCAG's contrast of 4.5. */
async function checkColours(page, colorScheme) {
  const colours = (selector) =>
    page.locator(selector).evaluateAll((elements) =>
      elements.map((it) => getComputedStyle(it)).map((it) => [it.color, it.backgroundColor]),
    );
  const [[, background]] = await colours("body");
  assert.equal(luminance(background) > 0.5 ? "light" : "dark", colorScheme);
  for (const pair of await colours("body, .legend .badge")) {
    assert.ok(contrast(pair) >= 4.5, pair.join(" on "));
  }
}

function contrast(pair) {
  const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

function luminance(colour) {
  const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/\d+/g).map((it) => linear(it / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
