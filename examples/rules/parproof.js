// Lets parproof search a game that is written in JavaScript. Copy this file beside the game, and
// call `serve`. In a package whose type is "module", name it parproof.cjs.
//
// A state may be made of strings, numbers, booleans, null, arrays, sets, maps and plain objects.
// Two of its parts never share an object. A set's order counts, so sort one whose order means nothing.
// Once `serve` is called, what the game logs goes to standard error. See docs/rules.md in the manual.
"use strict";

/**
 * What `levels` may give in place of a bare state.
 * @template State
 */
class Level {
  /**
   * @param {State} state
   * @param {{id?: string, line?: number, par?: number, solutions?: string[][]}} details
   */
  constructor(state, details = {}) {
    this.state = state;
    this.details = details;
  }
}

/** Throw it from `levels` for a bad file, or give it in place of one bad level. */
class LevelError extends Error {
  /** @param {string} message */
  constructor(message, line = 0) {
    super(message);
    this.line = line;
  }
}

/**
 * JSON in which an object's members are sorted, so that equal values give equal text.
 * @param {unknown} value
 * @returns {string}
 */
function canonical(value) {
  if (typeof value === "string" || typeof value === "boolean" || value === null || Number.isFinite(value))
    return JSON.stringify(value);
  if (Array.isArray(value)) return `[${Array.from(value, canonical)}]`;
  if (value instanceof Set) return `{"=set":[${[...value].map(canonical)}]}`;
  if (value instanceof Map) return `{"=map":[${[...value].map(canonical)}]}`;
  if (typeof value !== "object" || Object.getPrototypeOf(value) !== Object.prototype)
    throw new TypeError(`a state cannot hold ${value}; use plain values, or give encode and decode`);
  const members = Object.entries(/** @type {object} */ (value));
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${canonical(item)}`).sort()}}`;
}

/** @param {unknown} state */
function encodePlainly(state) {
  return typeof state === "string" && state[0] !== "=" ? state : `=${canonical(state)}`;
}

/** @param {string} text */
function decodePlainly(text) {
  if (text[0] !== "=") return text;
  return JSON.parse(text.slice(1), (_key, value) =>
    value?.["=set"] ? new Set(value["=set"]) : value?.["=map"] ? new Map(value["=map"]) : value,
  );
}

/** @type {(number: number, source: string) => number} */
function whole(number, source) {
  if (Number.isInteger(number)) return number;
  throw new TypeError(`${source} must give a whole number, not ${number}`);
}

/** @type {(answer: unknown) => true | undefined} */
function truth(answer) {
  if (answer instanceof Promise) throw new TypeError("solved and lost must not be async");
  return answer ? true : undefined;
}

/**
 * @template State
 * @typedef {object} Game
 * @property {(text: string, options: Record<string, string>) => Iterable<State | Level<State> | LevelError>} levels
 *   The start of each level in a file.
 * @property {(state: State) => Iterable<[string, State]>} moves
 *   Pairs of a name and the next state. It must leave `state` as it is.
 * @property {(state: State) => boolean} solved
 * @property {(state: State, move: string, after: State) => number} [cost]
 * @property {(state: State) => number} [bound]
 * @property {(state: State) => number} [estimate]
 * @property {(state: State) => boolean} [lost]
 * @property {(state: State) => string[]} [draw]
 * @property {(state: State) => string} [write]
 * @property {(state: State) => Iterable<{edit: string, text: string, kind?: "piece" | "rule", adds?: boolean}>} [edits]
 *   For `audit`: small changes to a level, each in words and as a file that holds the changed level.
 * @property {string} [name]
 * @property {string[]} [extensions]
 * @property {Record<string, string>} [options]
 * @property {string[]} [sources] If given, results are cached. The modules required so far are added.
 * @property {(state: State) => string} [encode]
 * @property {(text: string) => State} [decode]
 */

/**
 * Answers parproof until it is done.
 * @template State
 * @param {Game<State>} game
 */
function serve(game) {
  const { encode = encodePlainly, decode = decodePlainly, cost, bound, estimate, lost, draw, write, edits } = game;
  const isPlain = !(cost || bound || estimate || lost);

  /** @param {State} state */
  const factsOf = (state) => ({
    solved: truth(game.solved(state)),
    lost: truth(lost?.(state)),
    bound: bound && whole(bound(state), "bound"),
    estimate: estimate?.(state),
  });

  let checksLeft = 20000;

  /** @param {string} text */
  function edgesOf(text) {
    const state = decode(text);
    const edges = [];
    for (const [move, after] of game.moves(state)) {
      if (isPlain && !game.solved(after)) edges.push([String(move), encode(after)]);
      else {
        const price = cost && whole(cost(state, move, after), "cost");
        edges.push([String(move), encode(after), { ...factsOf(after), cost: price }]);
      }
    }
    if (state !== text && checksLeft-- > 0 && encode(state) !== encode(decode(text)))
      throw new Error("moves changed the state that it was given; change a deep copy");
    return edges;
  }

  /** @param {State | Level<State> | LevelError} found */
  function entryOf(found) {
    if (found instanceof LevelError) return { error: found.message, line: found.line };
    const level = found instanceof Level ? found : new Level(found);
    return { ...level.details, ...factsOf(level.state), state: encode(level.state) };
  }

  /** @param {{op: string, states: string[], state: string, text: string, options: Record<string, string>}} request */
  function answer({ op, states, state, text, options }) {
    if (op === "expand") return { moves: states.map(edgesOf) };
    if (op === "levels") return { levels: Array.from(game.levels(text, options), entryOf) };
    if (op === "draw") return { rows: draw?.(decode(state)) };
    if (op === "write") return { text: write?.(decode(state)) };
    if (op === "edits") return { edits: Array.from(edits?.(decode(state)) ?? []) };
    const offers = Object.entries({ costs: cost, bounds: bound, estimates: estimate, draw, write, edits });
    return {
      version: 1,
      name: game.name,
      extensions: game.extensions,
      options: game.options,
      sources: game.sources?.length ? [...game.sources, ...Object.keys(require.cache)] : [],
      offers: offers.filter(([, given]) => given).map(([offer]) => offer),
    };
  }

  /** @param {string} line */
  function replyTo(line) {
    const request = JSON.parse(line);
    try {
      return { id: request.id, ...answer(request) };
    } catch (error) {
      if (error instanceof LevelError) return { id: request.id, error: error.message, line: error.line };
      console.error(error);
      return { id: request.id, error: String(error) };
    }
  }

  console.log = console.info = console.debug = console.error;
  let unread = "";
  process.stdin.setEncoding("utf8").on("data", (/** @type {string} */ chunk) => {
    const lines = (unread + chunk).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) process.stdout.write(`${JSON.stringify(replyTo(line))}\n`);
  });
}

module.exports = { serve, Level, LevelError };
