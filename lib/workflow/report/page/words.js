// Results, in a player's words.

/** @type {Record<string, string>} */
const signs = { error: "✖", undecided: "?", warning: "▲" };

/** @type {Record<string, string>} */
const limitWords = {
  "time-limit": "the time limit came first; raise --time-limit",
  "memory-limit": "they need more memory than the limit allows; raise --memory-limit",
  "node-limit": "the node limit came first; raise --node-limit",
  interrupt: "the run was interrupted",
  precision: "games last too long for them to be computed",
};

/**
 * What a proof may take on trust.
 * @type {Record<string, string>}
 */
const claimWords = {
  undoable: "every move can be undone",
  reversible: "play can be followed backward from the goal",
  bounded: "its estimate of what is left is never too high",
  failing: "a lost position stays lost",
  refuting: "its test for a hopeless start is right",
  "in-place": "undoing a move restores the position",
  permuting: "each move always shifts the same places",
  abstractable: "a coarser puzzle is never harder",
  symmetric: "positions that mirror one another are equally hard",
  pruned: "some orders of moves can be skipped",
  covering: "a looser game is never harder",
  compound: "several moves can be searched as one",
  "two-ended": "its estimates towards the goal and the start are both sound",
  deadlocks: "some moves lead to dead ends",
};

/** @param {Level} level */
function toneOf({ status, undecided, odds }) {
  if (["unsolvable", "invalid", "missing"].includes(status)) return "error";
  if (undecided) return "undecided";
  return odds || status === "estimate" ? "" : status === "optimal" ? "good" : "warning";
}

/** @param {Level} level */
const statusText = (level) => (level.odds && level.status !== "unsolvable" ? "game of luck" : level.status);

/** @param {Level} level */
function bestText({ best, unit, odds, status }) {
  if (odds) return odds.mean ? `${figure(odds.mean)} turns on average` : odds.stopped_by ? "odds not known" : "may never end";
  if (best === undefined) return "";
  if (status === "estimate") return `about ${counted(Math.round(best), "point")}`;
  const amount = unit === "cost" ? `cost ${best}` : counted(best, unit === "points" ? "point" : "move");
  return status === "bounded" ? `${amount} or better` : amount;
}

/**
 * The first thing to say of a level.
 * @param {Level} level
 */
function leadText({ odds, verdict, status }) {
  if (!odds || status === "unsolvable") return verdict;
  if (odds.stopped_by) return `The odds are not known: ${limitWords[odds.stopped_by]}.`;
  const length = odds.mean ? `A game takes ${odds.mean.toFixed(2)} turns on average.` : `${percent(odds.endless ?? 0)} of games never end.`;
  const wins = (odds.win ?? []).map((share, player) => `Player ${player + 1} wins ${percent(share)}.`);
  return [length, ...(wins.length > 1 ? wins : [])].join(" ");
}

/**
 * What the moves below the board are.
 * @param {Level} level
 * @param {Play} play
 */
function movesText({ status, odds, unit }, { moves, steps }) {
  if (moves === 0) return "";
  const proved = status === "optimal";
  const what =
    odds ? `The luckiest game${proved ? "" : " that was found"}: ${counted(moves, "turn")}, with their rolls`
    : status === "estimate" ? "The advised first move, with one possible draw"
    : unit === "points" ? `${proved ? "The moves that score most" : "The best moves that were found"}`
    : `${proved ? "A best solution" : "The best solution that was found"}, checked by replaying it`;
  return `${what}${steps.length < moves ? `; only the first ${counted(steps.length, "move")} of ${moves} can be shown` : ""}.`;
}

const estimateText =
  "The score is a mean over simulated games. It assumes that the player makes the advised first move, " +
  "never sees a draw in advance, and then always takes the most points that are certain. A better player may score more.";

/** @param {Level} level */
function proofText({ relies_on = [], cross_checked }) {
  const claims = relies_on.map((name) => (claimWords[name] ? `${claimWords[name]} (${name})` : name));
  const basis = claims.length > 0 ? `It relies on what the puzzle claims: ${claims.join("; ")}.` : "It relies on nothing but the rules.";
  const check = cross_checked ? " Plain search has confirmed it." : " A limit came before plain search could confirm it.";
  return basis + (cross_checked === undefined ? "" : check);
}

/** @param {Level} level */
function solutionsText({ solutions }) {
  if (!solutions) return "";
  return solutions.length > 12 ? `${solutions[0]}.${solutions[1]}e${solutions.length - 1}` : Number(solutions).toLocaleString("en");
}

/**
 * What differs from the baseline; empty if nothing does.
 * @param {Level} level
 */
function changeText(level) {
  const change = level.baseline;
  if (!change) return "";
  if (change.new) return "new";
  if (change.status === "invalid") return "it could not be read then";
  const before = bestText({ ...level, odds: undefined, status: change.status ?? "", best: level.unit === "points" ? change.score : change.cost });
  const now = bestText({ ...level, odds: undefined });
  return [
    change.edited && "edited",
    change.moved && `moved from ${change.level}`,
    change.optimum === "changed" && `the ${level.odds ? "luckiest game" : "optimum"} went from ${before || change.status} to ${now || level.status}`,
    change.optimum === "open" && "its optimum is not proved both then and now",
    change.broken_at && `the old solution fails at move ${change.broken_at}`,
  ].filter(Boolean).join("; ");
}

const thresholdNames = ["perfect", "three stars", "two stars"];

/** @param {Listing} listing */
const thresholdsText = ({ scores }) => scores.map((score, index) => `${thresholdNames[index]} ${score}`).join(", ") || "no thresholds";

/**
 * A level by the pack's own name for it, and by its file's.
 * @param {Entry} entry
 */
function entryName({ level, listing }) {
  const own = listing?.label || (level.short_name.endsWith(`#${level.id}`) ? "" : level.id);
  return own && own !== level.short_name ? `${own} · ${level.short_name}` : level.short_name;
}

/** @param {{ file: string, line: number }} place */
const placeText = ({ file, line }) => (line > 0 ? `${file}:${line}` : file);

/**
 * What a space counts its depth in. Sokoban's, for one, has a walk and a push as one step.
 * @param {Space} space
 */
const depthNoun = (space) => (space.compound ? "compound move" : "move");

/**
 * @param {StateNode} node
 * @param {Space} space
 */
function stateText(node, space) {
  const outlook = node.distance === null ? "a dead end" : node.distance === 0 ? "solved" : `${node.distance} from the goal`;
  return `${counted(node.depth, depthNoun(space))} from the start, ${outlook}`;
}
