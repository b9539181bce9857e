// Makes pages with the test game, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const GAME = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "페이지 "));
// Chromium has no sandbox under root, which is who runs most containers.
const browser = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
  defaultViewport: { width: 1280, height: 800 },
  timeout: 0,
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs the game's binary, and gives what it printed. @param {...string} words */
export function game(...words) {
  return execFileSync(process.env.WORKBENCH_GAME, words, { cwd: GAME, encoding: "utf8", stdio: "pipe" });
}

/** Writes a scratch file, and gives its path. @param {string} name @param {string} text */
export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The HTML that `view` writes. @param {...string} words */
export function view(...words) {
  const file = save("made.html", "");
  game("view", "--out", file, ...words);
  return readFileSync(file, "utf8");
}

/**
 * Opens a page for one test, which fails if the page throws, logs, opens a dialog or loads anything else.
 * @param {import("node:test").TestContext} test @param {string} html @param {string} place
 */
export async function open(test, html, place = "") {
  const [page, url, faults] = [await browser.newPage(), pathToFileURL(save("view.html", html)).href, []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}#${place}`);
  return page;
}

/** The text of each match. @param {import("puppeteer-core").Page} page @param {string} selector */
export function texts(page, selector) {
  return page.$$eval(selector, (found) => found.map((it) => it.textContent));
}
