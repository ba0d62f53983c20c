// The page stays usable at each size of matrix and window, and leaves a screenshot of each.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, WIDE, cell, file, inSight, visit } from "./browser.js";

for (const name of ["7x12", "90x12", "24x36"]) {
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

/** The page follows the scheme, and each posture's text meets WCAG's contrast of 4.5. */
async function checkColours(page, colorScheme) {
  const colours = (selector) =>
    page.locator(selector).evaluateAll((elements) =>
      elements.map((it) => getComputedStyle(it)).map((it) => [it.color, it.backgroundColor]),
    );
  const [[, background]] = await colours("body");
  assert.equal(luminance(background) > 0.5 ? "light" : "dark", colorScheme);
  for (const pair of await colours("body, .legend .badge")) {
    const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
    assert.ok((lighter + 0.05) / (darker + 0.05) >= 4.5, pair.join(" on "));
  }
}

function luminance(colour) {
  const linear = (it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.match(/\d+/g).map((it) => linear(it / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
