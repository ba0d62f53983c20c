// What a reader can do on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, file, inSight, panels, visit } from "./browser.js";

const LEAD_BUS = "lead × bus declined observers read the stream";

const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("href"));
const matches = (page) =>
  page.locator("td:visible:not([data-dim])").evaluateAll((cells) => cells.map((it) => it.id));

test("a click shows the cell's reason, and puts its link in the address bar", () =>
  visit("everything", {}, async (page) => {
    assert.deepEqual(await panels(page), []);
    await cell(page, "lead/bus").click();
    assert.deepEqual(await panels(page), [LEAD_BUS]);
    assert.ok(page.url().endsWith("#lead/bus"));
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.locator(".why:visible p").click();
    assert.deepEqual(await panels(page), [LEAD_BUS], "its text can be selected");
    await page.locator("h1").click();
    assert.deepEqual(await panels(page), []);
  }));

test("the grid works by keyboard, as one tab stop", () =>
  visit("everything", {}, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return focused(page);
    };
    await page.getByRole("checkbox").last().focus();
    assert.equal(await press("Tab"), "#resume:lead");
    assert.equal(await press("ArrowRight", "ArrowRight", "ArrowRight"), "#lead/bus");
    assert.deepEqual(await panels(page), [LEAD_BUS]);
    await press("Escape");
    assert.deepEqual(await panels(page), []);
    assert.equal(await press("ArrowUp", "ArrowUp"), "#capability:bus");
    assert.equal(await press("ArrowDown", "ArrowDown", "Home"), "#lane:fork");
    assert.equal(await press("End"), "#fork/halt");
    assert.equal(await press("Tab"), "https://example.com/issues/ENG-12", "the panel's link");
    await press("Tab");
    assert.equal(await page.locator("table:focus-within").count(), 0);
  }));

test("text and postures filter together", () =>
  visit("everything", {}, async (page) => {
    const search = page.getByRole("searchbox");
    await search.fill("WATCHING nobody");
    assert.deepEqual(await matches(page), ["fleet_worker/bus", "fleet_worker/halt"]);
    assert.equal(await page.locator("output").textContent(), "2 matches");
    assert.equal(await page.locator("thead th:visible").count(), 4);

    await search.fill("");
    await page.getByLabel("deferred").check();
    assert.deepEqual(await matches(page), ["lead/halt", "resume:fork", "fork/halt"]);
    await page.screenshot({ path: file("filtered.png") });
    await page.getByLabel("inherited").check();
    await search.fill("hooks");
    assert.deepEqual(await matches(page), ["fork/hooks"]);
    await search.press("Enter");
    assert.equal(await focused(page), "#fork/hooks");

    await search.fill("no such text");
    assert.deepEqual(await matches(page), []);
    assert.equal(await page.locator("output").textContent(), "No matches");
  }));

test("a link to a cell that a filter hides clears the filter", () =>
  visit("everything", {}, async (page) => {
    await page.getByRole("searchbox").fill("fork");
    await page.evaluate(() => (location.hash = "lead/bus"));
    await page.locator(".why:visible").waitFor();
    assert.deepEqual(await panels(page), [LEAD_BUS]);
  }));

test("a plugin's cell says what became of the request, and when it was checked", () =>
  visit("everything", { hash: "#acme.review/gate" }, async (page) => {
    const [panel] = await panels(page);
    assert.match(panel, /withheld refused by .*not allowed .*at load, not by the compiler/);
    await page.screenshot({ path: file("everything.png"), fullPage: true });
  }));

test("without JavaScript, reasons and links work and no dead filter shows", () =>
  visit("everything", { javaScriptEnabled: false, hash: "#lead/bus" }, async (page) => {
    assert.deepEqual(await panels(page), [LEAD_BUS]);
    await cell(page, "lead/gate").click();
    assert.deepEqual(await panels(page), ["lead × gate bound always held"]);
    assert.ok(await inSight(cell(page, "lead/gate")));
    assert.ok(await page.locator("form").isHidden());
    assert.ok(await page.locator("article", { hasText: "nobody is watching" }).isVisible());
  }));

test("users' text stays text", () =>
  visit("hostile", {}, async (page) => {
    assert.equal(await page.locator("script").count(), 1);
    assert.equal(await page.locator("img").count(), 0);
    const schemes = await page.locator("a").evaluateAll((links) => links.map((it) => it.protocol));
    assert.deepEqual([...new Set(schemes)].sort(), ["file:", "https:"]);

    await page.locator("td > a").nth(1).click();
    await page.reload();
    const [panel] = await panels(page);
    assert.ok(panel.includes("</script><script>document.title='owned'</script>"));
  }));

test("the example's page gives the picture for the docs", () =>
  visit("7x12", { viewport: { width: 1380, height: 610 } }, async (page) => {
    await cell(page, "fleet_worker/requery").click();
    assert.match((await panels(page)).join(), /^fleet_worker × requery deferred .*waiting on/);
    await page.screenshot({ path: file("matrix.png") });
  }));
