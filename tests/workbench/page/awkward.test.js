// Sheets that are hard to draw, and those of version 2.

import assert from "node:assert/strict";
import { test } from "node:test";
import { btView, open, press, sheets, shows, texts, tickOf } from "./browser.js";

const GIANT = "만년설_골짜기를_지키는_외눈박이_거인_대장";
const SMASH = "통나무를_머리_위로_들어_올렸다가_내려치기";
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

const FILES = {
  "bt.toml": "version = 2\n",
  "Monsters.csv": `id : string,name : string,base,tree,attack : string : ref Actions
Knight,검은 기사,,Duel,Slash
Champion,,Knight,,Thrust
${GIANT},,,Deep,Slash
Clown,,,Tricks,Slash
Broken,,,Duel,Slash
`,
  "Blackboard.csv": "name,type,default,scope,each_tick\nhp,int,100,,\nhit,bool,,signal,\nclock,int,,,clock + 1\ntarget,id,,,\n",
  "Actions.csv": `id,frames,min_frames,cancel_windows,marks,fps,speed,flags,damage : int : = 0
Slash,30,24,,"hit@10, sound@10, shake@10",,,armored@5..20,40
Thrust,20,,12..,hit@8,24,"if(hp < 50, 1.5, 1)",,70
Reel,30,30,,,,,,
Roar,20,,,,,,,
${SMASH},40,20,,,,,,
`,
  "Patterns.csv": `tree,id,priority,when,steps,interrupt,uses,min_frames,no_repeat
Duel,Enrage,8,hp < 50,"Roar, Roar if (hp < 10)",buffered,1,35,
,Stagger,5,hit,Reel,forced,,,1
,Attack,1,,attack,,,,
${lines(39, (index) => `Tricks,Trick${index},${40 - index},hp < ${-index},Roar,,,,`)}Tricks,Finale,0,,Roar,,,,
`,
  "Trees.csv": `tree,depth,node,arg\n${lines(40, (depth) => `Deep,${depth},Sequence,`)}Deep,40,Action,${SMASH}\n`,
  "scenarios/Knight.csv": "tick,hp,hit,target\n1,40,,18446744073709551615\n23,,TRUE,\n",
  "scenarios/Knight.wrong.csv": "tick,expect\n0,Slash\n17,Roar\n",
  [`scenarios/${GIANT}.csv`]: `tick,expect\n3,not ${SMASH}\n`,
  "scenarios/Clown.csv": "tick,hp\n0,100\n",
  "scenarios/Broken.csv": "tick,hpp\n0,1\n",
};
const html = btView(1, sheets(FILES));

/** The matches whose text is cut off, or lies outside the window or a box that scrolls. */
function clipped(page, selector) {
  return page.$$eval(selector, (found) => found.filter((it) => {
    const box = it.getBoundingClientRect();
    const corners = [[box.left + 6, box.top + 6], [box.right - 6, box.bottom - 6]];
    return it.scrollWidth > it.clientWidth + 1 || corners.some(([x, y]) => !it.contains(document.elementFromPoint(x, y)));
  }).map((it) => it.textContent));
}

test("long names are whole, and the running row is in view", async (t) => {
  for (const [monster, running] of [[GIANT, SMASH], ["Clown", "Roar"]]) {
    const page = await open(t, html, `monster=${monster}`);
    assert.equal((await texts(page, ".row[data-state=running] .pill.action")).at(-1), running);
    assert.deepEqual(await clipped(page, "nav li b, nav .badge, .row[data-state=running] .pill.action"), []);
  }
});

test("a scenario's error is on the page, with its cell", async (t) => {
  const page = await open(t, html);
  await page.click(".badge.error");
  await shows(page, ".errors", "scenarios/Broken.csv!B1");
  assert.deepEqual(await texts(page, ".empty"), []);
});

test("one click leads to a failed expectation in any scenario", async (t) => {
  const page = await open(t, html, "monster=Clown&tab=Frames");
  await page.click(".badge.fails");
  await shows(page, "h1", "Knight");
  assert.deepEqual([await texts(page, "option:checked"), await tickOf(page)], [["scenarios/Knight.wrong.csv (fails)"], 17]);
});

test("a monster is found by its name, even in mid-syllable", async (t) => {
  const page = await open(t, html, "monster=Clown");
  await press(page, "/");
  for (const syllable of "검으") await page.keyboard.sendCharacter(syllable);
  await press(page, "Enter");
  await shows(page, "h1", "Knight");
});

test("the keys work after each control", async (t) => {
  const page = await open(t, html);
  const controls = {
    scenario: () => page.select("select", "scenarios/Knight.wrong.csv (fails)"),
    zoom: () => page.click("[aria-label='Zoom in (+)']"),
    scrubber: () => page.click("[aria-label=Scrubber]"),
    counter: () => page.click("[aria-label=Tick]"),
    typing: () => page.click("[aria-label=Tick]", { count: 3 }).then(() => page.keyboard.type("12\n")),
    tree: () => page.click(".row"),
  };
  for (const [name, use] of Object.entries(controls)) {
    await use();
    const before = await tickOf(page);
    await press(page, "ArrowRight");
    assert.equal(await tickOf(page), before + 1, name);
  }
});

test("a reload during playback keeps the tick", async (t) => {
  const page = await open(t, html);
  await page.evaluate(() => addEventListener("pagehide", () => sessionStorage.setItem("left at", document.querySelector("[aria-label=Tick]").value)));
  await press(page, " ");
  await page.waitForFunction(() => document.querySelector("[aria-label=Tick]").valueAsNumber > 15);
  await page.reload();
  assert.equal(await tickOf(page), Number(await page.evaluate(() => sessionStorage.getItem("left at"))));
});

test("the frame charts have every mark, flag, speed and lock, with its cell", async (t) => {
  const knight = await open(t, html, "tab=Frames");
  assert.deepEqual(await texts(knight, ".marks span, .flags span"), ["hit, sound, shake 10", "armored 5–20"]);
  assert.deepEqual(await texts(knight, ".frames tr:last-child :is(td:nth-child(3), .typed span:first-child)"), ["0–34", "min_frames 35H2"]);
  assert.equal((await texts(knight, ".delays .figure"))[0], "52 ticks · 1.73 s");
  assert.deepEqual(await texts(knight, ".delays tr:first-child td:last-child p"), ["SlashActions.csv!C2", "then ReelActions.csv!C4"]);

  const champion = await open(t, html, "monster=Champion&tab=Frames");
  const thrusts = ".frames tr:nth-child(-n + 2) td:is(:nth-child(2), :nth-child(3))";
  assert.deepEqual(await texts(champion, thrusts), ["25", "0–14", "17", "0–9"]);
  assert.equal((await texts(champion, ".delays td:last-child p"))[0], "ThrustActions.csv!D3");
});

test("version 2 is on the Behavior tab", async (t) => {
  const page = await open(t, html, "monster=Champion&tick=5&node=/Attack");
  assert.deepEqual(await texts(page, ".stats .chip"), ["baseKnight", "attackThrust"]);
  assert.deepEqual(await texts(page, ".row small"), [" if (hp < 10)"]);
  assert.match((await texts(page, ".summary")).join(), /no_repeat 1/);
  assert.deepEqual(await texts(page, ".gutter :is([title^=clock], [title^=target]) b"), ["6", "18446744073709551615"]);
  // Cells are as typed, in frames of 24 fps, and say so.
  assert.match((await texts(page, ".cells"))[0], /frames20.*hit@8.*fps24.*animation frames/);
});

test("--against shows the cells, the figures and the first difference", async (t) => {
  const files = { ...FILES, "scenarios/Broken.csv": "tick\n0\n" };
  const patched = sheets({ ...files, "Actions.csv": FILES["Actions.csv"].replace("Thrust,20,", "Thrust,16,") });
  const page = await open(t, btView(0, patched, "--against", sheets(files)), "monster=Champion");
  assert.deepEqual(await texts(page, "nav li:has(.changed) b"), ["Champion"]);
  await page.click(".differs button");
  // The first Thrust is cancelled either way. The second starts on tick 35, and its 20 ticks take 14 at 150%.
  assert.equal(await tickOf(page), 49);
  await press(page, "4");
  await shows(page, ".moved", "damage");
  assert.deepEqual((await texts(page, ".changed-cells td")).slice(1), ["frames", "20", "16"]);
  await press(page, "3");
  await shows(page, ".sums", "damage");
});
