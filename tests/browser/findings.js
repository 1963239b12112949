// The page says what `verify` says.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { doubtfulPicture, example, examples, faulty, limits, strip } = require("./games.js");
const { choose, rows, text, texts } = require("./session.js");

/** @param {Page} page */
async function findingsOn(page) {
  await page.evaluate(() => document.querySelector("#findings-more:not([hidden])")?.dispatchEvent(new Event("click")));
  const parts = await Promise.all([".finding b", ".finding-code", ".place", ".message"].map((part) => texts(page, `#findings ${part}`)));
  return parts[0].map((sign, index) => [sign.slice(2), ...parts.slice(1).map((part) => part[index])].join(" | ").replace(/^(undecided.*?):\d+ \|/, "$1 |")).sort();
}

/**
 * The line of an undecided level is not in the JSON.
 * @param {Verified[]} verified
 */
const findingsOf = (verified) =>
  verified.flatMap(({ level, undecided, findings }) => [
    ...findings.map(({ severity, code, file, line, message }) => `${severity} | ${code} | ${file}${line > 0 ? `:${line}` : ""} | ${message}`),
    ...(undecided ? [`undecided | unknown | ${level?.replace(/#\d+$/, "")} | ${undecided}`] : []),
  ]).sort();

/**
 * @param {Page} page
 * @param {Verified[]} verified
 */
async function expectSame(page, verified) {
  const findings = findingsOf(verified);
  assert.deepEqual(await findingsOn(page), findings);
  const statuses = verified.flatMap(({ status }) => status ?? []);
  assert.equal(await text(page, "[data-count=levels] b"), String(statuses.length));
  for (const status of new Set(statuses)) {
    await page.click(`[data-count=${status}] a`);
    const names = verified.filter((each) => each.status === status).map(({ level }) => level);
    assert.equal(await text(page, `[data-count=${status}] b`), String(names.length));
    assert.deepEqual((await rows(page)).sort(), names.sort());
  }
  for (const severity of ["error", "warning", "undecided"]) {
    await page.click(`[data-count=${severity}] a`);
    const those = findings.filter((finding) => finding.startsWith(severity));
    assert.equal(await text(page, `[data-count=${severity}] b`), String(those.length));
    assert.deepEqual(await findingsOn(page), those);
  }
}

/** @param {import("./session.js").Session} session */
module.exports = async (session) => {
  session.write(faulty);
  await session.visit("about:blank", async (page) => session.write({ "shot.png": await doubtfulPicture(page) }));
  session.write({ "faulty/levels/low.txt": strip(7, 2), "faulty/levels/old.txt": strip(11, 2) });
  session.write({ "before.json": session.parproof("verify", "faulty", "--json", ...limits), ...faulty });
  session.remove("faulty/levels/old.txt");
  const words = ["faulty", "shot.png", "--baseline", "before.json", ...limits];
  const address = session.report("faulty", ...words);

  await test("each kind of finding is as verify gives it", async () => {
    const verified = session.objects("verify", ...words);
    const codes = new Set(findingsOf(verified).map((finding) => finding.split(" | ")[1]));
    const tables = example("../docs/ci.md").match(/^\| (Error|Warning) \|[^]*?\n\n/gm)?.join("") ?? "";
    const listed = [...tables.matchAll(/^\|[^|]*/gm)].flatMap(([cell]) => cell.match(/(?<=`)[a-z-]+(?=`)/g) ?? []);
    assert.ok(listed.length > 15);
    assert.deepEqual(["unknown", ...listed].filter((code) => !codes.has(code)), []);
    await session.visit(address, (page) => expectSame(page, verified));
  });

  await test("--strict and --allow grade the findings as they do for verify", () => {
    const graded = [...words, "--strict", "--allow", "unsolvable"];
    return session.visit(session.report("strict", ...graded), (page) => expectSame(page, session.objects("verify", ...graded)));
  });

  await test("packs that are tables, or hold a par alone, have their findings and rows", () => {
    session.write({
      "tables/levels/one.txt": strip(5, 1),
      "tables/levels/two.txt": strip(5, 2),
      "tables/packs/sheet.csv": "Ziel,level\n1,two\n3,absent\n",
      "tables/pars.json": '{"two": 2, "lost": 1, "one": 4, "gone": 1}',
    });
    const named = ["tables", "--column", "perfect=Ziel", ...limits];
    return session.visit(session.report("tables", ...named), async (page) => {
      await expectSame(page, session.objects("verify", ...named));
      await page.click("[data-count=levels] a");
      await page.select("#pack", "tables/pars.json");
      assert.deepEqual(await rows(page), ["tables/levels/two.txt", "tables/pars.json#lost", "tables/levels/one.txt", "tables/pars.json#gone"]);
    });
  });

  await test("what changed since the baseline is listed", () =>
    session.visit(address, async (page) => {
      assert.deepEqual(await texts(page, "#changes li"), [
        "A2 · low: edited; the optimum went from 2 moves to 3 moves; the old solution fails at move 2",
        "shot: new",
        "faulty/levels/old.txt: gone",
      ]);
      assert.equal(await text(page, "[data-count=changed] b"), "3");
      await page.click("[data-count=changed] a");
      assert.deepEqual(await rows(page), ["faulty/levels/low.txt", "shot.png"]);
    }));

  await test("the difficulty and the number of best solutions are those of rank and explore", () => {
    const game = [`${examples}/game`, "--no-cache"];
    const ranked = session.objects("rank", ...game);
    return session.visit(session.report("ranked", ...game), async (page) => {
      for (const { level, difficulty, out_of_order } of ranked) {
        const [{ optimal_solutions: count }] = session.objects("explore", level, "--near", "0");
        await choose(page, level);
        const about = await text(page, "#about");
        assert.ok(about.includes(`gives it ${difficulty.toFixed(1)};`), level);
        assert.ok(about.includes(`It has ${count === 1 ? "one" : count.toLocaleString("en")} best solution`), level);
        assert.equal(about.includes("out of order"), out_of_order, level);
      }
      const dots = await page.evaluate(() => document.querySelector("#curve .dots")?.getAttribute("d")?.match(/M/g)?.length);
      assert.equal(dots, ranked.length);
      await page.goto(session.report("unranked", ...game, "--no-rank"));
      assert.equal(await text(page, "#curve"), "");
    });
  });

  await test("a missing level has a row, and a finding its line", () =>
    session.visit(address, async (page) => {
      assert.equal(await text(page, "#findings img, #rows img"), "");
      assert.match(await text(page, "#findings li:has(a[href$='levels/low.txt'])"), /faulty\/packs\/main.txt:3 in the pack Main <\/script><img src=x>A2 low 2 4 6/);
      await choose(page, "noted.txt");
      assert.match(await text(page, "#level-findings"), /this solution is wrong.*faulty\/levels\/noted.txt:7# R0,R0,R0/);
      await page.keyboard.press("Escape");
      await page.click("[data-count=missing] a");
      assert.match(await text(page, "#rows tr"), /A6 · lost.*missing-level/);
      await choose(page, "#lost");
      assert.match(await text(page, "#level-findings"), /no level 'lost'/);
    }));

  await test("a level in two packs has each pack's thresholds and findings", () =>
    session.visit(address, async (page) => {
      const row = () => text(page, "#rows [data-level$='shared.txt'] .wide");
      assert.match(await row(), /A14 2 \/ 3 \/ 4.*Mixed, B1 1 \/ 7 \/ 9[^]*par-unreachable in Mixed/);
      await page.select("#pack", "faulty/packs/main.txt");
      assert.doesNotMatch(await row(), /1 \/ 7 \/ 9|par-unreachable/);
      await page.select("#pack", "faulty/packs/mixed.txt");
      assert.match(await row(), /^Mixed, B1 1 \/ 7 \/ 9[^]*par-unreachable/);
    }));

  await test("a search finds severities and the words of messages", () =>
    session.visit(address, async (page) => {
      await page.click("[data-count=error] a");
      const wrong = await rows(page);
      await page.goto(`${address}#search=ERROR`);
      assert.deepEqual(await rows(page), wrong);
      await page.goto(`${address}#search=wrong+solution`);
      assert.deepEqual(await rows(page), ["faulty/levels/noted.txt"]);
    }));

  await test("the charts show each fault, and keep their units apart", () =>
    session.visit(address, async (page) => {
      const main = "[data-pack$='main.txt']";
      const bars = await page.evaluate((chart) => [...document.querySelectorAll(`${chart} .bar`)].map((bar) => [...bar.classList].slice(1).join(" ")), main);
      assert.deepEqual(bars.slice(0, 6), ["", "error", "warning", "ghost error", "ghost error", "ghost error"]);
      assert.deepEqual([bars[9], bars[13]], ["unproved undecided", ""]);
      assert.deepEqual(await texts(page, `${main} .letter`), ["U", "I", "M"]);
      assert.equal((await texts(page, `${main} .threshold.rank-2`)).length, 11);
      assert.deepEqual(await texts(page, "[data-pack$='mixed.txt'] figcaption"), ["Mixed in moves", "Mixed in points", "Mixed in turns on average"]);
      assert.match(await text(page, "#chart-key"), /perfectthree starstwo stars.*error.*unsolvable/);
    }));
};
