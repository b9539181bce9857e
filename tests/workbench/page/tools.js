// Starts the browser and `bt`, and saves sheets as Excel does.

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import puppeteer from "puppeteer-core";

/** Headless Chromium, or Firefox if BROWSER says so. The window is that of a small laptop. */
export function launch() {
  const common = { defaultViewport: { width: 1366, height: 768 }, timeout: 0 };
  if (process.env.BROWSER === "firefox") {
    return puppeteer.launch({ ...common, browser: "firefox", executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr" });
  }
  // Chromium has no sandbox under root, which is who runs most containers.
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({ ...common, args, executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** Writes each file beside the old one, and swaps the two. @param {string} folder @param {Record<string, string>} files */
export function saveSheets(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = join(folder, name);
    const [fresh, old] = [join(dirname(file), "8F3A1C00"), join(dirname(file), "5D2E.tmp")];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(fresh, text);
    if (existsSync(file)) renameSync(file, old);
    renameSync(fresh, file);
    rmSync(old, { force: true });
  }
}

/** Starts `bt watch`, and gives the page's address and a function that stops it. @param {...string} words */
export async function startWatch(...words) {
  const child = spawn(process.env.BT, ["watch", ...words], { stdio: ["ignore", "ignore", "pipe"] });
  const lines = createInterface(child.stderr);
  const first = await new Promise((resolve) => lines.once("line", resolve));
  const [address] = first.match(/http:\S+/) ?? [];
  if (!address) throw new Error(first);
  return { address, stop: () => child.kill() };
}
