// Each puzzle's board, goal and solution, and the page on a phone and by keyboard.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { examples, limits } = require("./games.js");
const { choose, openName, rows, text, texts } = require("./session.js");

/** @param {Page} page */
const board = (page) => page.evaluate(() => document.querySelector("#stage")?.innerHTML);

/**
 * Makes the page's clock run at this rate.
 * @type {(page: Page, rate: number) => Promise<void>}
 */
const pace = (page, rate) =>
  page.evaluate((times) => {
    const [then, real] = [performance.now(), Date.now()];
    performance.now = () => then + (Date.now() - real) * times;
  }, rate);

/** @param {Page} page */
const rest = (page) => page.waitForFunction(() => document.querySelector("#play")?.textContent === "Play");

/** @type {(page: Page, within: string) => Promise<void>} */
const focusChart = (page, within) => page.evaluate((each) => /** @type {SVGElement} */ (document.querySelector(`${each} [role=slider]`)).focus(), within);

/** @type {(page: Page, selector: string) => Promise<boolean>} */
const isInSight = (page, selector) =>
  page.evaluate((each) => {
    const element = /** @type {Element} */ (document.querySelector(each));
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }, selector);

/** @param {import("./session.js").Session} session */
module.exports = async (session) => {
  // Some formats are read only when they are named.
  const words = [examples, `${examples}/tws/pancakes.scr`, `${examples}/kami/puddles.txt`, "--cache", "cache", "--samples", "20"];
  const address = session.report("examples", ...words);
  const solved = session.objects("solve", ...words);

  await test("every puzzle shows its goal, and plays its solution to the end", () =>
    session.visit(address, async (page) => {
      await pace(page, 1000);
      for (const { puzzle } of session.objects("puzzles")) {
        const { level, length } = solved.find((each) => each.puzzle === puzzle && each.length > 1);
        await choose(page, level);
        assert.match(await text(page, "#about"), /^The goal\w/, level);
        assert.match(await text(page, "#caption"), /^The start/, level);
        const start = await board(page);
        await page.keyboard.press("ArrowRight");
        await rest(page);
        assert.match(await text(page, "#caption"), new RegExp(`^(Move|Turn) 1 of ${length}`), level);
        await page.keyboard.press("ArrowLeft");
        assert.equal(await board(page), start, level);
        await page.keyboard.press("End");
        const end = await board(page);
        assert.notEqual(end, start, level);
        assert.match(await text(page, "#caption"), /^✔ (Solved|Finished|The game is over)/, level);
        const goal = await page.evaluate(() => document.querySelector("#goal svg")?.innerHTML);
        assert.ok(goal ? end?.includes(goal) : !["dice", "tiles", "tws", "sequence", "pancakes"].includes(puzzle), level);
        await page.keyboard.press(" ");
        await rest(page);
        assert.equal(await board(page), end, level);
      }
    }));

  await test("dice slide, and a position of the graph can be chosen", () =>
    session.visit(`${address}#level=stripes`, async (page) => {
      await pace(page, 0.1);
      await page.click("#forward");
      await page.waitForFunction(() => /translate\(\d+ \d+\.\d|translate\(\d+\.\d/.test(document.querySelector("#stage > svg > svg")?.innerHTML ?? ""));
      await page.goto(session.report("small", "faulty/levels/fine.txt", ...limits));
      await focusChart(page, "#about");
      for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
      assert.match(await text(page, "#caption"), /^1 move from the start/);
    }));

  await test("a Kami graph has a line for each pair of neighbours, and no grid", () =>
    session.visit(`${address}#level=two_fronts`, async (page) => {
      assert.equal((await texts(page, "#stage circle")).length, 5);
      assert.equal(await page.evaluate(() => document.querySelector("#stage .touch")?.getAttribute("d")?.match(/M/g)?.length), 4);
    }));

  await test("match-3 keeps a score, and pauses within a cascade", () =>
    session.visit(`${address}#level=two_moves`, async (page) => {
      const { moves, score } = solved.find(({ level }) => level.endsWith("two_moves.match3"));
      const [{ trace }] = session.objects("replay", `${examples}/match3/two_moves.match3`, ...moves);
      const [{ turn, score: gain }, { turn: next }] = trace;
      assert.equal(turn, next, "the first move that matches has a second round");
      await page.keyboard.press("Home");
      await pace(page, 0);
      for (let move = 0; move < turn; ++move) await page.click("#forward");
      const first = await board(page);
      await page.click("#play");
      await pace(page, 1000);
      assert.equal(await text(page, "#play"), "Play");
      assert.equal(await board(page), first);
      await page.click("#forward");
      assert.notEqual(await board(page), first);
      assert.match(await text(page, "#caption"), new RegExp(`^Move ${turn} of 2.*Score ${gain}$`));
      await page.click("#play");
      await rest(page);
      assert.ok((await text(page, "#caption")).includes(`Score ${score.toLocaleString("en")}`));
      await page.goto(`${address}#level=lucky_dip`);
      assert.match(await text(page, "#about"), /It assumes that the player/);
    }));

  await test("snakes and ladders leads with its odds, and keeps its heat map", async () => {
    const duel = [`${examples}/snakes/meadow.snakes`, "--set", "rules=duel", "--set", "q=0.25"];
    const [{ mean, win }] = session.objects("odds", ...duel);
    await session.visit(session.report("duel", ...duel, "--no-cache"), async (page) => {
      assert.ok((await text(page, "#verdict")).startsWith(`A game takes ${mean.toFixed(2)} turns on average. Player 1 wins ${Number((100 * win[0]).toFixed(1))}%.`));
      assert.match(await text(page, "#moves-note"), /^The luckiest game/);
      assert.match(await text(page, "#about"), /a ladder.*back 3 squares.*misses it 25% of the time/);
      await page.keyboard.press("End");
      assert.ok((await texts(page, "#stage text")).filter((each) => /^\d\.\d\d$/.test(each)).length > 50);
    });
    await session.visit(session.report("crowd", ...duel, "--set", "players=4", "--memory-limit", "64M", ...limits), async (page) =>
      assert.match(await text(page, "#verdict"), /odds are not known.*--memory-limit/));
    await session.visit(session.report("trap", "faulty/levels/trap.snakes", ...limits), async (page) => {
      assert.match(await text(page, "#verdict"), /% of games never end/);
      assert.match(await text(page, "#stage"), /11trap/);
      assert.match(await text(page, "#about"), /a trap, from which no rolls reach the end: 3, 4, 5, 6, 7, 8, 9, 10, 11darker/);
    });
  });

  await test("costs run up, and a proof says what it relied on", () =>
    session.visit(session.report("heavy", `${examples}/tiles/eight.tiles`, "--set", "cost=heavy", "--no-cache"), async (page) => {
      const [{ cost, relies_on }] = session.objects("solve", `${examples}/tiles/eight.tiles`, "--set", "cost=heavy", "--no-cache");
      await page.keyboard.press("End");
      assert.match(await text(page, "#caption"), new RegExp(`Cost ${cost}$`));
      assert.ok(relies_on.length > 0);
      for (const claim of relies_on) assert.ok((await text(page, "#about")).includes(`(${claim})`), claim);
    }));

  await test("on a phone the filter, the figures, the current move and Close can be seen", () =>
    session.visit(address, async (page) => {
      assert.ok(await isInSight(page, "#search"));
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await choose(page, "meadow.snakes");
      const sizes = await page.evaluate(() => [.../** @type {NodeListOf<SVGTextElement>} */ (document.querySelectorAll("#stage text"))].map((each) => Number(each.getAttribute("font-size")) * (each.getScreenCTM()?.a ?? 0)));
      assert.ok(Math.min(...sizes) >= 10, `${Math.min(...sizes)} px`);
      await choose(page, "fifteen.tiles");
      await page.keyboard.press("End");
      for (const selector of ["#stage", "#moves [aria-current=true]"]) assert.ok(await isInSight(page, selector), selector);
      assert.ok(await page.evaluate(() => (/** @type {Element} */ (document.querySelector("#detail")).scrollTop = 1e6, document.querySelector("#detail")?.scrollTop)));
      assert.ok(await isInSight(page, "#close"));
    }, 390));

  await test("the keyboard reaches the filter and the charts, and Space presses a button", () =>
    session.visit(address, async (page) => {
      const focused = () => page.evaluate(() => document.activeElement?.id);
      for (let presses = 0; (await focused()) !== "search"; ++presses) {
        assert.ok(presses < 12);
        await page.keyboard.press("Tab");
      }
      await focusChart(page, "#charts");
      for (const key of ["ArrowRight", "Enter"]) await page.keyboard.press(key);
      assert.equal(await openName(page), "2 · pinwheel");
      await page.focus("#last");
      await page.keyboard.press(" ");
      assert.match(await text(page, "#caption"), /^✔ Solved/);
      assert.equal(await text(page, "#play"), "Play");
      await page.focus("#close");
      await page.keyboard.press(" ");
      assert.equal(await openName(page), "");
      assert.equal((await rows(page)).length, solved.length);
    }));
};
