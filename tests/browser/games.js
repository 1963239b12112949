// The games that the tests report on.

const files = require("node:fs");
const paths = require("node:path");

const examples = paths.join(__dirname, "../../examples");

/** @type {(path: string) => string} */
const example = (path) => files.readFileSync(paths.join(examples, path), "utf8");

/**
 * A row of dice that takes so many swipes. Each width gives another level.
 * @type {(width: number, moves: number, rules?: string) => string}
 */
function strip(width, moves, rules = "BASIC|BASIC|NONE") {
  const withDieAt = (/** @type {number} */ place) => Array.from({ length: width }, (_, each) => Number(each === place)).join();
  return `1\n${width}\n${rules}\n${withDieAt(0)}\n${withDieAt(moves)}\n`;
}

/**
 * A board that `limits` cannot prove, with a note of 12 swipes.
 * @param {number} first
 */
function scrambled(first) {
  const goal = Array.from({ length: 25 }, (_, place) => first + place);
  const start = [...goal];
  const swipes = "R0 C1 R2 C3 R4 C0 R1 C2 R3 C4 R0 C2".split(" ");
  for (const [axis, line] of [...swipes].reverse()) {
    const places = [0, 1, 2, 3, 4].map((step) => (axis === "R" ? 5 * Number(line) + step : Number(line) + 5 * step));
    places.map((_, step) => start[places[(step + 1) % 5]]).forEach((die, step) => (start[places[step]] = die));
  }
  return `5\n5\nBASIC|BASIC|NONE\n${start}\n${goal}\n\n# ${swipes.join()}\n`;
}

const limits = ["--no-cache", "--threads", "1", "--node-limit", "20000", "--samples", "20"];

/** Has each kind of finding, apart from those that need a picture or a baseline. */
const faulty = {
  "faulty/packs/main.txt": [
    "Main </script><img src=x>",
    "A1 fine 2 3 4", "A2 low 2 4 6", "A3 generous 3 4 5", "A4 hopeless 1 2 3", "A5 broken 4 5 6", "A6 lost 4 5 6", "A7 muddled 1 5 3",
    "A8 short 1", "A9 noted 1 2 4", "A10 open 11 14 18", "A11 unconfirmed 12 15 18", "A12 twin 2 3 4", "A13 cells 1 2 4", "A14 shared 2 3 4", "",
  ].join("\n"),
  "faulty/packs/mixed.txt": "Mixed\nB1 shared 1 7 9\nB2 points 9000 200 100\nB3 dip 90000 200 100\nB4 trap 2 5 9\nB5 script#1 1 2 3\nB6 script#9 1 2 3\nB7 two 1 2 4\n",
  "faulty/packs/untitled.txt": "C1 fine 2 3 4\n",
  "faulty/levels/fine.txt": strip(5, 2),
  "faulty/levels/low.txt": strip(7, 3),
  "faulty/levels/generous.txt": strip(4, 1),
  "faulty/levels/hopeless.txt": "1\n3\nBASIC|BASIC|NONE\n0,1,2\n1,0,2\n",
  "faulty/levels/broken.txt": "1\n3\nBASIC|BASIK|NONE\n0,1,2\n1,2,0\n",
  "faulty/levels/muddled.txt": strip(3, 1),
  "faulty/levels/short.txt": strip(6, 1, "BASIC|BASIC|ARROWS"),
  "faulty/levels/noted.txt": `${strip(8, 1)}Help\n# R0,R0,R0\n`,
  "faulty/levels/open.txt": scrambled(0),
  "faulty/levels/unconfirmed.txt": scrambled(1),
  "faulty/levels/twin.txt": strip(5, 2),
  "faulty/levels/cells.txt": "2\n2\nBANDAGED|BASIC|NONE\nD 1,0,0,0,0\n0,0,D 1,0\n",
  "faulty/levels/shared.txt": strip(9, 2),
  "faulty/levels/<img src=x> & 100%.txt": strip(10, 2),
  "faulty/levels/points.match3": "match3\nb0 a0 c0 b1\nb1 c0 a0 b2\na0 b2 b0 a1\nc0 b0 a0 c0\n",
  "faulty/levels/dip.match3": "match3\nrefill random\nsize 4\n",
  "faulty/levels/trap.snakes": `snakes 30\nladder 2 25\n${[12, 13, 14, 15, 16, 17].map((head) => `snake ${head} 11\n`).join("")}`,
  "faulty/levels/script.txt": example("puzzlescript/glasshouse.txt").replace("all Seedling on Light", "all Seedling on Light\nall Nothing on Light"),
  "faulty/levels/two.tiles": "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0\n",
};

/**
 * A screenshot of Kami, in which one square has two colours.
 * @param {Page} page
 */
async function doubtfulPicture(page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 384, height: 240 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    for (let cell = 0; cell < 160; ++cell) {
      const [row, column] = [Math.floor(cell / 16), cell % 16];
      pen.fillStyle = ["#c83737", "#3773c3", "#ecc840"][(Math.floor(column / 3) + Math.floor(row / 7)) % 3];
      pen.fillRect(24 * column, 24 * row, 24, 24);
    }
    pen.fillStyle = "#3773c3";
    pen.fillRect(24, 72, 11, 24);
    return canvas.toDataURL();
  });
  return Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
}

module.exports = { doubtfulPicture, example, examples, faulty, limits, strip };
