import assert from "node:assert/strict";
import { test } from "node:test";
import { game, open, press, save, shows, texts, tickOf, view } from "./browser.js";

const html = view();

test("the keyboard scrubs, and the running branch and the values follow", async (t) => {
  const page = await open(t, html);
  await press(page, "]");
  assert.equal(await tickOf(page), 7);
  assert.deepEqual(await texts(page, ".row[data-state=waiting] .why"), [
    "is ready (hp 280 < 300), but Slam is locked until frame 12 (now 7)",
  ]);
  assert.equal((await texts(page, ".gutter [title^=hp] b"))[0], "280");
  await press(page, "ArrowLeft");
  assert.equal((await texts(page, ".gutter [title^=hp] b"))[0], "1000");
  await press(page, "]", "]");
  assert.deepEqual(await texts(page, ".row[data-state=running] .pill"), ["Fight", "Enrage", "Roar"]);
  assert.deepEqual(await texts(page, ".row[data-state=cancelled] .pill"), ["Heavy", "Slam"]);
  await press(page, "End");
  assert.deepEqual(await texts(page, ".clock"), ["despawn"]);
  await press(page, "Home", " ");
  await page.waitForFunction(() => document.querySelector(".clock").textContent === "despawn");
});

test("a click on the timeline seeks", async (t) => {
  const page = await open(t, html);
  await page.click("canvas");
  assert.equal(await tickOf(page), 26);
});

test("the page gives the reasons that --why gives, on every tick", async (t) => {
  for (const [monster, ticks] of [["Boss", 53], ["Guard", 34]]) {
    const page = await open(t, html, `monster=${monster}`);
    for (let tick = 0; tick < ticks; tick++) {
      const printed = game("sim", "--scenario", `sheets/scenarios/${monster}.csv`, "--why", String(tick));
      const shown = (await texts(page, ".why")).filter(Boolean);
      assert.ok(shown.length > 0);
      for (const reason of shown) assert.ok(printed.includes(` ${reason}\n`), `${reason}\n${printed}`);
      await press(page, "ArrowRight");
    }
  }
});

test("a node leads to its cells", async (t) => {
  const page = await open(t, html);
  await page.click(".row:has([title='Patterns.csv!B6'])");
  const cells = await page.$$eval(".cells .address", (found) => found.map((it) => it.title.replace("Copy ", "")));
  for (const cell of ["Patterns.csv!B6", "Patterns.csv!D6", "Actions.csv!C2"]) assert.ok(cells.includes(cell), cell);
  await press(page, "]", "]");
  assert.deepEqual(await texts(page, ".reason"), [
    "Tick 12: Heavy is interrupted by Enrage. Slam is cancelled at frame 12 by Enrage.",
  ]);
});

test("a reload keeps the place", async (t) => {
  const page = await open(t, html);
  await press(page, "/");
  await page.keyboard.type("gua");
  await press(page, "Enter", "]");
  await page.waitForFunction(() => location.hash.includes("tick=2"));
  await page.reload();
  assert.deepEqual([await texts(page, "h1"), await tickOf(page)], [["Guard"], 2]);
});

test("frames and balance are drawn", async (t) => {
  const page = await open(t, html);
  await press(page, "2");
  assert.deepEqual((await texts(page, ".frames td:nth-child(3)")).slice(0, 2), ["0–11", "0–2, 5–19"]);
  const [lock, all] = await page.$$eval(".frames tr:first-child :is(.lock, .open)", (found) =>
    found.reverse().map((it) => it.getBoundingClientRect().width));
  assert.equal(Math.round((lock / all) * 20), 12);
  assert.equal((await texts(page, ".delays .figure"))[1], "15 ticks · 0.50 s");
  await press(page, "3");
  await shows(page, ".figures", "1,000 fights");
  assert.deepEqual((await texts(page, ".shares tr:nth-child(5) .figure")).slice(0, 4), ["28.6%", "46.2%", "100.0%", "12"]);
});

test("a failed expectation leads to its tick", async (t) => {
  const page = await open(t, view("--scenario", save("Boss.csv", "tick,expect\n9,Roar\n")));
  assert.deepEqual(await texts(page, "nav .badge"), ["fails"]);
  await page.click(".miss button");
  assert.equal(await tickOf(page), 9);
});

test("sheet text stays text on every tab", async (t) => {
  const key = "</script><img src=x onerror=alert(1)>오우거";
  const page = await open(t, view("--monster", key));
  for (const tab of ["1", "2", "3"]) {
    await press(page, tab);
    assert.deepEqual(await texts(page, "h1"), [key]);
    assert.deepEqual(await texts(page, "main :is(img, script)"), []);
  }
  assert.ok((await texts(page, ".shares b")).includes("<!--<script>"));
});

test("among 500 monsters, one is found and only that one is drawn", async (t) => {
  const crowded = html.replace(/(?<=id="data">).*?(?=<\/script>)/s, (json) => {
    const data = JSON.parse(json);
    data.game.monsters = Array.from({ length: 500 }, (_, index) => ({ ...data.game.monsters[index % 2], key: `M${index}` }));
    data.game.roster = data.game.monsters.map(({ key }) => ({ key, name: null, tree: "Fight" }));
    return JSON.stringify(data).replaceAll("<", "\\u003c");
  });
  const page = await open(t, crowded);
  await press(page, "/");
  await page.keyboard.type("m499");
  await press(page, "Enter");
  assert.deepEqual([await texts(page, "nav li:not([hidden]) b"), await texts(page, "h1")], [["M499"], ["M499"]]);
  assert.ok((await texts(page, "main *")).length < 500);
});

test("a run of 100,000 ticks can be scrubbed to its end and seen whole", async (t) => {
  const scenario = save("Guard.csv", "tick,distance\n0,1\n50000,30\n");
  const page = await open(t, view("--scenario", scenario, "--ticks", "100000", "--fights", "1"));
  await press(page, "End", ...Array(8).fill("-"));
  assert.equal(await tickOf(page), 99_999);
  // Jab and Idle alternate in rounds of four ticks, and the last Idle starts on tick 49,999.
  assert.equal((await texts(page, ".row[data-state=running] .why")).at(-1), "is playing (frame 50000)");
  await page.click("canvas");
  assert.ok(Math.abs((await tickOf(page)) - 50_000) < 200);
  assert.ok((await texts(page, "main *")).length < 500);
});
