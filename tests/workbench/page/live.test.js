// The page of `bt watch`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { press, sheets, shows, texts, tickOf, visit } from "./browser.js";
import { saveSheets, startWatch } from "./tools.js";

const actions = (lock) => `id,frames,min_frames\nClub,40,${lock}\nRoar,20,\n`;
const FILES = {
  "Monsters.csv": "id : string,tree\nImp,Calm\nTroll,Brawl\n",
  "Blackboard.csv": "name,type,default\nhp,int,100\n",
  "Actions.csv": actions(12),
  "Patterns.csv": "tree,id,priority,when,steps,uses\nCalm,Rest,0,,Roar,\nBrawl,Enrage,5,hp < 50,Roar,1\n,Heavy,1,,Club,\n",
  "scenarios/Imp.csv": "tick,hp\n0,100\n",
  "scenarios/Troll.csv": "tick,hp\n5,40\n",
};

async function watched(t, files, place) {
  const folder = sheets(files);
  const { address, stop } = await startWatch(folder);
  const page = await visit(t, address, place).finally(() => t.after(stop));
  return { page, stop, save: (files) => saveSheets(folder, files) };
}

test("a save keeps the monster, tab, tick and node, and marks the first difference", async (t) => {
  const { page, save } = await watched(t, FILES, "monster=Troll&tick=15");
  await page.click(".row:last-child");
  save({ "Actions.csv": actions(24) });
  await shows(page, ".differs", "Go to tick 12");
  assert.match((await texts(page, ".reason"))[0], /^Tick 15: Heavy is running/);
  await shows(page, "nav li:last-child", "changed");
  assert.deepEqual(await texts(page, "nav .badge"), ["changed"]);

  // A row above it changes the node's number.
  save({ "Patterns.csv": FILES["Patterns.csv"].replace("Brawl,Enrage", "Brawl,Death,9,hp <= 0,Roar,\n,Enrage") });
  await shows(page, ".tree", "Death");
  assert.deepEqual([await texts(page, ".row[aria-selected] .pill.pattern"), await tickOf(page), await texts(page, ".differs")], [["Heavy"], 15, []]);
  await press(page, "ArrowRight");
  assert.equal(await tickOf(page), 16);

  await press(page, "2");
  save({ "Actions.csv": actions(30) });
  await shows(page, ".frames", "0–29");
  await press(page, "3");
  await shows(page, ".figures", "1,000 fights");
  save({ "scenarios/Troll.csv": "tick,hp\n5,100\n" });
  await shows(page, ".figures", "Enrage");
});

test("errors show over the last good fight, and go once they are fixed", async (t) => {
  const { page, save } = await watched(t, FILES, "monster=Troll&tick=7");
  const faults = [["Actions.csv", actions("twelve"), "Actions.csv!C2"], ["scenarios/Troll.csv", "tick,hp\n5,forty\n", "scenarios/Troll.csv!B2"]];
  for (const [file, text, cell] of faults) {
    save({ [file]: text });
    await shows(page, ".errors", cell);
    assert.match((await texts(page, ".errors .title"))[0], /last fight/);
    assert.match((await texts(page, ".row[data-state=waiting] .why"))[0], /locked until frame 12/);
    save({ [file]: FILES[file] });
    await page.waitForSelector(".errors:empty");
  }
});

test("sheets that start with errors get their fight later, and the page tells when watching stops", async (t) => {
  const { page, save, stop } = await watched(t, { ...FILES, "Actions.csv": actions("twelve") });
  await shows(page, ".errors", "Actions.csv!C2");
  save({ "Actions.csv": actions(12) });
  await shows(page, "h1", "Imp");
  await page.click("nav li:last-child");
  await shows(page, ".tree", "Heavy");
  stop();
  await shows(page, ".state", "has stopped");
});
