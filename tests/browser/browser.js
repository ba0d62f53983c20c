// Opens the pages that .ci/browser wrote, and fails a test whose page errs or asks for anything.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const WIDE = { width: 1400, height: 900 };
export const NARROW = { width: 390, height: 780 };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

export const file = (name) => join(process.env.PAGES, name);

/** Calls `use` with the page of this name. The other options are Playwright's, for a context. */
export async function visit(name, { hash = "", ...options }, use) {
  const context = await browser.newContext({ viewport: WIDE, offline: true, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(file(`${name}.html`)).href;
  const problems = [];
  page.on("request", (it) => it.url().split(/[?#]/)[0] === url || problems.push(it.url()));
  page.on("pageerror", (it) => problems.push(it.message));
  // A load that the page's policy blocked shows only here.
  page.on("console", (it) => problems.push(it.text()));
  page.on("dialog", (it) => (problems.push(it.message()), it.dismiss()));
  try {
    await page.goto(url + hash);
    await use(page);
    assert.deepEqual(problems, []);
  } finally {
    await context.close();
  }
}

export const cell = (page, id) => page.locator(`[id="${id}"] > a`);

export const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("href"));

/** The text of each panel that shows, without its buttons. */
export async function panels(page) {
  const texts = await page.locator(".why:visible").allTextContents();
  return texts.map((text) => text.replace(/Copy linkClose$/, "").trim());
}

/** Whether an element is in the window with nothing over its centre. */
export const inSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
