// The address, the history and the filters.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { limits, strip } = require("./games.js");
const { choose, openName, rows, text, texts, travel } = require("./session.js");

/** In playing order. The titles share their words, and one level is in two packs. */
const packs = {
  intro: ["First steps", "d"],
  wide_2: ["Wide (Beginner)", "c", "a"],
  wide_10: ["Wide (Advanced)", "e", "b&100%é", "a"],
  wide_11: ["Hybrid (Advanced)", "wide"],
};

/** @param {string} name */
const fileOf = (name) => `game/levels/${name}.txt`;

/** @param {Page} page */
const controls = (page) =>
  page.evaluate(() => [...document.querySelectorAll("main input, main select")].map((/** @type {any} */ each) => (each.type === "checkbox" ? each.checked : each.value)));

/** @param {import("./session.js").Session} session */
module.exports = async (session) => {
  ["a", "b&100%é", "c", "d", "e", "wide"].forEach((name, index) => session.write({ [fileOf(name)]: strip(12 - index, 6 - index) }));
  for (const [pack, [title, ...names]] of Object.entries(packs)) {
    const lines = names.map((name, index) => `L${index + 1} ${name} 6 7 8\n`);
    session.write({ [`game/packs/${pack}.txt`]: `${title}\n${lines.join("")}` });
  }
  const address = session.report("game", "game", ...limits);

  await test("each pack's filter gives exactly its levels, in playing order", () =>
    session.visit(address, async (page) => {
      assert.deepEqual(await texts(page, "#pack option"), ["All packs", ...Object.values(packs).map(([title]) => title)]);
      for (const [pack, [title, ...names]] of Object.entries(packs)) {
        await page.select("#pack", `game/packs/${pack}.txt`);
        assert.deepEqual(await rows(page), names.map(fileOf));
        assert.deepEqual((await texts(page, "#rows a")).map((name) => name.split(" ")[0]), names.map((_, index) => `L${index + 1}`));
        assert.deepEqual(await texts(page, "#charts figcaption"), [`${title} in moves`]);
      }
      await page.select("#pack", "");
      await page.type("#search", "Wide (Advanced)");
      assert.deepEqual((await rows(page)).sort(), packs.wide_10.slice(1).map(fileOf).sort());
    }));

  await test("Back and Forward keep the controls and the rows together", () =>
    session.visit(address, async (page) => {
      const look = async () => [await controls(page), await rows(page), await openName(page)];
      const seen = [await look()];
      for (const act of [
        () => page.select("#pack", "game/packs/wide_10.txt"),
        () => page.select("#order", "best"),
        () => page.click("#headings [aria-sort=ascending] button"),
        () => page.select("#show", "findings"),
        () => page.type("#search", "is 5"),
        () => choose(page, "é.txt"),
      ]) {
        await act();
        assert.notDeepEqual(await look(), seen.at(-1));
        seen.push(await look());
      }
      assert.deepEqual(seen[3][1], ["a", "b&100%é", "e"].map(fileOf));
      await page.reload();
      assert.deepEqual(await look(), seen.at(-1));
      for (const earlier of seen.slice(0, -1).reverse()) {
        await travel(page, -1);
        assert.deepEqual(await look(), earlier);
      }
      for (const later of seen.slice(1)) {
        await travel(page, 1);
        assert.deepEqual(await look(), later);
      }
    }));

  await test("Close and Escape take the level out of the address", () =>
    session.visit(`${address}#level=c`, async (page) => {
      for (const close of [() => page.click("#close"), () => page.keyboard.press("Escape"), () => page.click("#close")]) {
        assert.equal(await openName(page), "L1 · c");
        await close();
        await page.waitForFunction(() => location.hash === "");
        assert.equal(await openName(page), "");
        await choose(page, "c.txt");
      }
    }));

  await test("a link outlives an added level and a moved folder, and #3 still works", async () => {
    let link = "";
    await session.visit(`${address}#3`, async (page) => {
      assert.equal(await openName(page), "L1 · c");
      link = await page.evaluate(() => location.href);
    });
    session.write({ "game/levels/added.txt": strip(3, 1), "game/bonus/c.txt": strip(4, 1) });
    for (const folder of ["game", `${session.folder}/game`]) {
      session.report("game", folder, ...limits);
      await session.visit(link, async (page) => assert.equal(await openName(page), "L1 · c"));
    }
    await session.visit(`${address}#level=gone`, async (page) => assert.match(await text(page, "#notice:not([hidden])"), /“gone”/));
  });
};
