// Takes pictures of a report of the examples: its top, and a level of each puzzle, on a desktop and
// on a phone. Usage, after ./dev check browser:
// NODE_PATH=build/browser/node_modules node benchmarks/report_pictures.js build/parproof FOLDER

const files = require("node:fs");
const paths = require("node:path");
const { example, examples, faulty, limits } = require("../tests/browser/games.js");
const { Session, choose } = require("../tests/browser/session.js");

Session.run(async (session) => {
  const folder = paths.resolve(process.argv[3]);
  files.mkdirSync(folder, { recursive: true });
  session.write(faulty);
  const words = [examples, `${examples}/tws/pancakes.scr`, `${examples}/kami/puddles.txt`, "--cache", "cache", "--samples", "20"];
  const pages = { examples: session.report("examples", ...words), faulty: session.report("faulty", "faulty", ...limits) };
  const levels = session.objects("solve", ...words);
  const chosen = new Map(levels.filter(({ length }) => length > 1).map(({ puzzle, level }) => [puzzle, level]));
  // Triangles, squares and an estimate are each drawn in a way of their own.
  for (const name of ["kites", "sampler", "lucky_dip"]) chosen.set(name, levels.find(({ level }) => level.includes(name)).level);
  // The picture of the README.
  files.cpSync(`${examples}/game`, `${session.folder}/game`, { recursive: true });
  session.write({
    "game/packs/first_steps.txt": example("game/packs/first_steps.txt").replace("pinwheel 4", "pinwheel 5"),
    "game/packs/odd_dice.txt": example("game/packs/odd_dice.txt").replace("lamplighter 13", "lamplighter 11"),
  });
  await session.visit(session.report("game", "game", "--no-cache"), async (page) => {
    await page.setViewport({ width: 1280, height: 1070 });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await page.screenshot({ path: paths.join(folder, "report.png"), fullPage: false });
  });
  for (const width of [1280, 390]) {
    /** @type {(page: Page, name: string, fullPage?: boolean) => Promise<unknown>} */
    const save = (page, name, fullPage = false) => page.screenshot({ path: paths.join(folder, `${width}-${name}.png`), fullPage });
    await session.visit(pages.faulty, async (page) => void (await save(page, "faulty", true)), width);
    await session.visit(pages.examples, async (page) => {
      await save(page, "examples", true);
      for (const [name, level] of chosen) {
        await choose(page, level);
        await save(page, name);
      }
    }, width);
  }
});
