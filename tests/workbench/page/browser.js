// Makes pages with the test game or with `bt`, and opens them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch, saveSheets } from "./tools.js";

const GAME = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "페이지 "));
const browser = await launch();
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

/** Makes a sheets folder, and gives its path. @param {Record<string, string>} files */
export function sheets(files) {
  const made = mkdtempSync(join(folder, "시트 "));
  saveSheets(made, files);
  return made;
}

/** The HTML that the game's `view` writes. @param {...string} words */
export function view(...words) {
  const file = save("made.html", "");
  game("view", "--out", file, ...words);
  return readFileSync(file, "utf8");
}

/** The HTML that `bt view` writes. It must end with `status`. @param {number} status @param {...string} words */
export function btView(status, ...words) {
  const file = save("made.html", "");
  const ended = spawnSync(process.env.BT, ["view", "--out", file, ...words], { encoding: "utf8" });
  assert.equal(ended.status, status, ended.stderr);
  return readFileSync(file, "utf8");
}

/** @param {import("node:test").TestContext} test @param {string} html @param {string} place */
export function open(test, html, place = "") {
  return visit(test, pathToFileURL(save("view.html", html)).href, place);
}

/**
 * Opens a page for one test, which fails if the page throws, logs, opens a dialog or loads anything from elsewhere.
 * @param {import("node:test").TestContext} test @param {string} url @param {string} place
 */
export async function visit(test, url, place = "") {
  const [page, faults] = [await browser.newPage(), []];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  // A test may stop the server.
  page.on("console", (message) => message.text().includes("net::ERR_CONNECTION") || faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(url) || request.url().startsWith("data:") || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${url}#${place}`);
  await page.waitForSelector(".panel > *, .errors > *");
  return page;
}

/** The text of each match. @param {import("puppeteer-core").Page} page @param {string} selector */
export function texts(page, selector) {
  return page.$$eval(selector, (found) => found.map((it) => it.textContent));
}

/** Waits until a match has this text in it. @param {import("puppeteer-core").Page} page @param {string} selector @param {string} text */
export function shows(page, selector, text) {
  const holds = (selector, text) => [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text));
  return page.waitForFunction(holds, { polling: "mutation" }, selector, text);
}

/** @param {import("puppeteer-core").Page} page */
export function tickOf(page) {
  return page.$eval("[aria-label=Tick]", (it) => it.valueAsNumber);
}

/** @param {import("puppeteer-core").Page} page @param {...import("puppeteer-core").KeyInput} keys */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
