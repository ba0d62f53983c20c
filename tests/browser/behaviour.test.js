// What a reader can do on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NARROW, cell, file, focused, inSight, panels, visit } from "./browser.js";

const LEAD_BUS = "lead × bus declined observers read the stream";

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
    await press("Tab", "Tab", "Tab");
    assert.equal(await page.locator("table:focus-within").count(), 0);
  }));

test("the address follows the keys, and the panel copies it", () =>
  visit("everything", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await cell(page, "lead/gate").click();
    await page.keyboard.press("ArrowDown");
    assert.ok(page.url().endsWith("#fork/gate"), page.url());
    await page.getByRole("button", { name: "Copy link" }).click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  }));

test("Escape in the panel goes back to the cell", () =>
  visit("everything", { hash: "#fork/halt" }, async (page) => {
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "https://example.com/issues/ENG-12");
    await page.keyboard.press("Escape");
    assert.deepEqual([await focused(page), await panels(page)], ["#fork/halt", []]);
    await page.keyboard.press("ArrowUp");
    assert.equal(await focused(page), "#lead/halt");
  }));

test("Back returns to the grid from a name in its header", () =>
  visit("7x15", {}, async (page) => {
    const start = page.url();
    for (const name of ["#capability:sandbox", "#lane:serve_session"]) {
      const header = page.locator(`th a[href="${name}"]`);
      await header.click();
      await page.waitForURL(start + name);
      await page.goBack();
      assert.equal(page.url(), start);
      await page.waitForFunction(() => scrollY === 0);
      assert.ok(await inSight(header));
    }
  }));

test("the panel has a close button, and a click on the cell opens it again", () =>
  visit("everything", { hash: "#lead/bus" }, async (page) => {
    await page.getByRole("button", { name: "Close" }).click();
    assert.deepEqual([await focused(page), await panels(page)], ["#lead/bus", []]);
    await cell(page, "lead/bus").click();
    assert.deepEqual(await panels(page), [LEAD_BUS]);
  }));

test("on a phone, the panel's buttons cover none of its text, and it goes with the grid", () =>
  visit("7x15", { viewport: NARROW, hash: "#fleet_worker/requery" }, async (page) => {
    const text = await page.locator(".why:visible p").boundingBox();
    const buttons = await page.locator(".why:visible footer").boundingBox();
    assert.ok(text.y + text.height <= buttons.y);
    await page.locator("#lanes").evaluate((section) => section.scrollIntoView());
    await page.locator(".why:visible").waitFor({ state: "hidden" });
  }));

test("the page says what is proven of each child, and marks narrowed cells", () =>
  visit("wired", {}, async (page) => {
    const delegate = page.locator("li", { hasText: "delegate, a detached child of lead: no escapes" });
    assert.match(await delegate.textContent(), /not compared: the contents of model, hooks, sandbox/);
    assert.equal(await page.locator("th", { hasText: "telemetry" }).count(), 0);
    await page.screenshot({ path: file("wired.png"), fullPage: true });
    for (const [label, id] of [["through-narrow", "review/sandbox"], ["outside", "review/web"]]) {
      await page.getByLabel(label, { exact: true }).check();
      assert.equal(await page.locator("td:visible:not([data-dim])").getAttribute("id"), id);
      await page.getByLabel(label, { exact: true }).uncheck();
    }
  }));

test("a link to something that is gone says so, and a retired lane says why", async () => {
  for (const hash of ["#batch/gate", "#lead/budget", "#lane:nobody"]) {
    await visit("everything", { hash }, async (page) => {
      const notice = page.getByRole("alert");
      assert.ok((await notice.textContent()).includes(`${hash.slice(1)}, which the matrix does not have`));
      assert.ok(await inSight(notice));
      await cell(page, "lead/bus").click();
      assert.ok(await notice.isHidden());
    });
  }
  await visit("everything", { hash: "#lane:batch" }, async (page) => {
    assert.match(await page.locator(":target").textContent(), /retired \(it moved into a plugin\)/);
    assert.ok(await page.getByRole("alert").isHidden());
    assert.equal(await page.locator("tbody th", { hasText: "batch" }).count(), 0);
  });
});

test("fixed, narrowed and escaping cells say what they come to", () =>
  visit("agent", {}, async (page) => {
    for (const [id, label, panel] of [
      ["background/approval", "= Never", /fixed Approval::Never, because it runs unattended$/],
      ["helper/budget", "narrowed", /the tighter of the parent's and the site's if both have one, .*; sometimes held$/],
      ["helper/steering", "narrowed", /the site's own if the parent has one/],
      ["code_review/steering", "inherited", /always held$/],
      ["code_review/budget", "declined!", /escapes: a review that stops halfway/],
      ["acme.lint/budget", "kept", /if the host offers it/],
    ]) {
      await cell(page, id).click();
      assert.equal(await cell(page, id).textContent(), label);
      assert.match((await panels(page)).join(), panel);
    }
    assert.ok(await page.getByText("embedders bring their own lanes").isVisible());
    await page.screenshot({ path: file("agent.png"), fullPage: true });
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
  visit("7x15", { viewport: { width: 1400, height: 1160 } }, async (page) => {
    await cell(page, "fleet_worker/requery").click();
    assert.match((await panels(page)).join(), /^fleet_worker × requery deferred .*waiting on/);
    await page.screenshot({ path: file("matrix.png") });
  }));
