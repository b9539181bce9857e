// Times `bt watch` from a save to the frame in which the browser shows the new fight.
// Usage: BT=target/release/bt node tests/workbench/page/benchmark.js

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { launch, saveSheets, startWatch } from "./tools.js";

const SAVES = 21;
const ACTIONS = 50;
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

/** The first action is the one that each save changes. */
function actions(frames) {
  return `id,frames,min_frames,marks,on_done\nDie,30,30,,despawn\n${lines(ACTIONS, (it) => `A${it},${it ? 20 + it : frames},10,hit@8,`)}`;
}

/** Each monster has a scenario of about a minute, and each tree is a table of patterns with cooldowns and draws. */
function game(monsters, trees, patterns) {
  const moves = (tree) => lines(patterns - 2, (row) =>
    `T${tree},P${row},${1 + (row >> 1)},distance < ${3 + row} and hp < max_hp * ${99 - row * 5}%,"A${(tree + row + 1) % ACTIONS}, A${row + 1}",${2 + row}s,`);
  const scenario = "tick,hp,distance\n" + lines(18, (row) => `${row * 100},${1700 - row * 100},${(row * 7) % 12}`);
  return {
    "Monsters.csv": `id : string,tree,max_hp : int\n${lines(monsters, (it) => `M${it},T${it % trees},1700`)}`,
    "Blackboard.csv": "name,type,default\nhp,int,max_hp\ndistance,float,10\n",
    "Actions.csv": actions(20),
    "Patterns.csv": "tree,id,priority,when,steps,cooldown,interrupt\n" +
      lines(trees, (tree) => `T${tree},Death,99,hp <= 0,Die,,forced\n${moves(tree)}T${tree},Rest,0,,A0,,`),
    ...Object.fromEntries(Array.from({ length: monsters }, (_, it) => [`scenarios/M${it}.csv`, scenario])),
  };
}

async function measure(browser, name, files) {
  const folder = mkdtempSync(join(tmpdir(), "benchmark "));
  saveSheets(folder, files);
  const [{ address, stop }, page, times] = [await startWatch(folder), await browser.newPage(), []];
  await page.goto(address);
  await page.waitForSelector("canvas");
  for (let save = 0; save < SAVES; save++) {
    // Saves fall anywhere between two looks at the folder.
    await setTimeout(1000 + save * 7);
    // The fights first differ on the tick on which the shorter action ends.
    await page.evaluate((wanted) => {
      window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {
        if (document.querySelector(".differs button")?.textContent !== wanted) return;
        observer.disconnect();
        requestAnimationFrame(() => window.setTimeout(() => resolve(Date.now())));
      }).observe(document.body, { childList: true, subtree: true }));
    }, `Go to tick ${20 + save}`);
    const saved = Date.now();
    saveSheets(folder, { "Actions.csv": actions(21 + save) });
    times.push((await page.evaluate(() => window.shown)) - saved);
  }
  await page.close();
  stop();
  rmSync(folder, { recursive: true });
  const rows = Object.entries(files).filter(([file]) => !file.startsWith("scenarios")).flatMap(([, text]) => text.trim().split("\n").slice(1));
  times.sort((a, b) => a - b);
  console.log(`${name}, ${rows.length} rows: median ${times[SAVES >> 1]} ms, slowest ${times.at(-1)} ms`);
}

const browser = await launch();
await measure(browser, "75 monsters", game(75, 22, 10));
await measure(browser, "500 trees", game(500, 500, 10));
await browser.close();
