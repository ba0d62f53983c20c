// Finding cells, and sharing what was found.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cell, file, focused, panels, visit } from "./browser.js";

const matches = (page) =>
  page.locator("td:visible:not([data-dim])").evaluateAll((cells) => cells.map((it) => it.id));
const count = (page) => page.locator("output").textContent();

test("text and postures filter together", () =>
  visit("everything", {}, async (page) => {
    const search = page.getByRole("searchbox");
    await search.fill("WATCHING nobody");
    assert.deepEqual(await matches(page), ["fleet_worker/bus", "fleet_worker/halt"]);
    assert.equal(await count(page), "2 cells");
    assert.equal(await page.locator("thead th:visible").count(), 4);

    await search.fill("");
    await page.getByLabel("deferred").check();
    assert.deepEqual(await matches(page), ["lead/halt", "resume:fork", "fork/halt"]);
    assert.equal(await count(page), "2 cells and 1 resume handle");
    await page.screenshot({ path: file("filtered.png") });
    await page.getByLabel("narrowed").check();
    await search.fill("hooks");
    assert.deepEqual(await matches(page), ["fork/hooks"]);
    await search.press("Enter");
    assert.equal(await focused(page), "#fork/hooks");

    await search.fill("no such text");
    assert.deepEqual(await matches(page), []);
    assert.equal(await count(page), "No matches");
  }));

test("a whole name, in either spelling, selects just that lane or capability", () =>
  visit("7x15", {}, async (page) => {
    const found = async (text) => (await page.getByRole("searchbox").fill(text), matches(page));
    // Each of these is also part of another name, or of a reason.
    for (const [text, id, expected] of [
      ["lead", /^(resume:lead|lead\/.*)$/, "15 cells and 1 resume handle"],
      ["SubSession", /sub_session/, "15 cells and 1 resume handle"],
      ["sub_session", /sub_session/, "15 cells and 1 resume handle"],
      ["gate", /\/gate$/, "7 cells"],
      ["CompletionGate", /\/completion_gate$/, "7 cells"],
      ["completion gate", /\/completion_gate$/, "7 cells"],
      ["sub session completion gate", /^sub_session\/completion_gate$/, "1 cell"],
      ["out of budget", /^fleet_worker\/(halt|completion_gate)$/, "2 cells"],
      ["gate hooks", /\/(gate|hooks)$/, "14 cells"],
      ["Lead gate", /^lead\/gate$/, "1 cell"],
    ]) {
      for (const match of await found(text)) assert.match(match, id);
      assert.equal(await count(page), expected, text);
    }
  }));

test("one box stands for every posture that can hold", () =>
  visit("agent", {}, async (page) => {
    await page.getByLabel("can hold").check();
    await page.getByRole("searchbox").fill("web");
    assert.deepEqual(await matches(page), ["lead/web", "helper/web", "background/web"]);
    await page.getByRole("searchbox").fill("budget");
    assert.equal(await count(page), "4 cells");

    await page.getByLabel("can hold").uncheck();
    await page.getByLabel("escape").check();
    assert.deepEqual(await matches(page), ["code_review/budget"]);
  }));

test("the address keeps the filters and the selection, and whatever else it had", () =>
  visit("everything", { hash: "?signature=a%20b" }, async (page) => {
    await page.getByRole("searchbox").fill("halt");
    await page.getByLabel("deferred").check();
    await cell(page, "fork/halt").click();
    const address = page.url();
    assert.ok(address.endsWith("?signature=a%20b&text=halt&posture=deferred#fork/halt"), address);

    await page.goto("about:blank");
    await page.goto(address);
    assert.deepEqual(await matches(page), ["lead/halt", "fork/halt"]);
    assert.equal(await focused(page), "#fork/halt");
  }));

test("a link to a cell that a filter hides clears the filter", () =>
  visit("everything", {}, async (page) => {
    await page.getByRole("searchbox").fill("fork");
    await page.evaluate(() => (location.hash = "lead/bus"));
    await page.locator(".why:visible").waitFor();
    assert.match((await panels(page)).join(), /^lead × bus/);
    assert.ok(page.url().endsWith(".html#lead/bus"), page.url());
  }));
