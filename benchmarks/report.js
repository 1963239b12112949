// Times the opening of reports in a headless browser: of each game that is named, or else of 10,000
// small dice levels in 500 packs. Usage: ./dev benchmark-report [FOLDER...] [--firefox]

const files = require("node:fs");
const paths = require("node:path");
const { Session } = require("../tests/browser/session.js");

/** @param {import("../tests/browser/session.js").Session} session */
function writeLevels(session) {
  let seed = 1;
  const draw = () => (seed = (seed * 48271) % 2147483647);
  const goal = [0, 0, 1, 1, 2, 2, 3, 3, 4];
  for (let pack = 0; pack < 500; ++pack) {
    const numbers = Array.from({ length: 20 }, (_, place) => 20 * pack + place);
    for (const number of numbers) {
      const start = goal.map((die) => [draw(), die]).sort(([one], [other]) => one - other).map(([, die]) => die);
      session.write({ [`many/levels/${number}.txt`]: `3\n3\nBASIC|BASIC|NONE\n${start}\n${goal}\n` });
    }
    session.write({ [`many/packs/${pack}.txt`]: `Pack ${pack}\n${numbers.map((number) => `L${number} ${number} 4 6 8\n`).join("")}` });
  }
}

Session.run(async (session) => {
  const games = process.argv.slice(3).filter((word) => word !== "--firefox").map((path) => paths.resolve(path));
  if (games.length === 0) writeLevels(session);
  console.log("levels\tto write s\tMB\tto open s: median\tslowest of 5");
  for (const game of games.length > 0 ? games : ["many"]) {
    const began = Date.now();
    const address = session.report("page", game, "--cache", "cache", "--time-limit", "2");
    const writing = (Date.now() - began) / 1000;
    /** @type {number[]} */
    const times = [];
    let levels = "";
    while (times.length < 5) {
      await session.visit(address, async (page) => {
        // From the start of the navigation until a whole frame has been drawn.
        times.push(await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() / 1000))))));
        levels = await page.evaluate(() => document.querySelector("[data-count=levels] b")?.textContent ?? "");
      });
    }
    times.sort((one, other) => one - other);
    const size = files.statSync(paths.join(session.folder, "page.html")).size / 1e6;
    console.log([levels, writing.toFixed(1), size.toFixed(1), times[2].toFixed(2), times[4].toFixed(2)].join("\t"));
  }
});
