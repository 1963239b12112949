// Sokoban, counting moves: parproof solve FILE.xsb --rules 'node sokoban.js'
//
// A state is the board as it is written, with rows of equal length.
"use strict";

const parproof = require("./parproof.js");

/** @type {Record<string, string>} */
const withPusher = { " ": "@", $: "@", ".": "+", "*": "+" };
/** @type {Record<string, string>} */
const withBox = { " ": "$", ".": "*" };

/** @type {(board: string, place: number, cell: string) => string} */
const put = (board, place, cell) => board.slice(0, place) + cell + board.slice(place + 1);

/** @param {string} text */
function* levels(text) {
  for (const found of text.matchAll(/(?:^[-_ .$*@+]*#[-_ .$*@+#]*$\n?)+/gm)) {
    const line = text.slice(0, found.index).split("\n").length;
    const rows = found[0].replace(/[-_]/g, " ").trimEnd().split("\n");
    const width = Math.max(...rows.map((row) => row.length));
    const board = rows.map((row) => `${row.padEnd(width)}\n`).join("");
    const count = (/** @type {RegExp} */ cells) => board.split(cells).length - 1;
    yield count(/[@+]/) === 1 && count(/\$/) === count(/[.+]/)
      ? new parproof.Level(board, { line })
      : new parproof.LevelError("a board needs one pusher, and as many boxes as goals", line);
  }
}

/** @param {string} board */
function moves(board) {
  const width = board.indexOf("\n") + 1;
  const pusher = Math.max(board.indexOf("@"), board.indexOf("+"));
  const left = put(board, pusher, board[pusher] === "+" ? "." : " ");
  /** @type {[string, string][]} */
  const found = [];
  [-1, -width, 1, width].forEach((step, direction) => {
    const to = pusher + step;
    if (!withPusher[board[to]]) return;
    const after = put(left, to, withPusher[board[to]]);
    if (withBox[board[to]]) found.push(["lurd"[direction], after]);
    else if (withBox[board[to + step]]) found.push(["LURD"[direction], put(after, to + step, withBox[board[to + step]])]);
  });
  return found;
}

/** @param {string} board */
const solved = (board) => !board.includes("$");

if (require.main === module) {
  const draw = (/** @type {string} */ board) => board.split("\n").slice(0, -1);
  parproof.serve({ levels, moves, solved, draw, write: String, extensions: [".xsb"], sources: [__filename] });
}

module.exports = { levels, moves, solved };
