// The dialog that shows one level.

const detail = /** @type {HTMLDialogElement} */ (byId("detail"));
/** @type {Player | undefined} */
let player;

/**
 * A heading and what goes under it; nothing if that is empty.
 * @type {(title: string, ...parts: (Node | string)[]) => Node[]}
 */
const topic = (title, ...parts) =>
  parts.some(Boolean) ? [html("h3", {}, title), ...parts.filter(Boolean).map((part) => (typeof part === "string" ? html("p", {}, part) : part))] : [];

/** @type {(kind: string, items: (Node | string)[][]) => Node | string} */
const listOf = (kind, items) => (items.length > 0 ? html("ul", { class: kind }, ...items.map((item) => html("li", {}, ...item))) : "");

/**
 * Where a puzzle names no goal, the end of its solution shows one.
 * @param {Level} level
 * @param {Play} play
 */
function goalTopic(level, play) {
  const { goal, target } = play.briefing;
  const end = goal || level.unit === "points" ? undefined : play.steps.find((step) => step.solved)?.frames.at(-1);
  const frame = target ?? end;
  return topic("The goal", goal || (end ? "A solved board, such as this one." : ""), frame ? html("div", { id: "goal" }, drawBoard(play, frame, "The goal")) : "");
}

/** @param {Play} play */
function colourKey({ briefing, chance }) {
  const key = [...briefing.key];
  const alone = chance && chance.players > 1 ? `, for player ${chance.first_player} alone` : "";
  if (chance?.visits?.length) {
    const whose = chance.players_meet ? "" : alone;
    key.unshift([heatColour(0.6), `darker squares are visited more; the lower figure is how many turns of a game begin there${whose}`]);
  }
  if (chance?.traps?.length) {
    const squares = chance.traps.map(([, number]) => number).sort((one, other) => one - other);
    const list = squares.length > 20 ? `${squares.slice(0, 20).join(", ")} and ${squares.length - 20} more` : squares.join(", ");
    key.unshift([trapColour, `a trap, from which no rolls reach the end${alone}: ${list}`]);
  }
  return listOf("colours", key.map(([colour, meaning]) => [html("span", { class: "swatch", style: `background: ${colour}` }), meaning]));
}

/**
 * @param {Level} level
 * @param {Play} play
 */
function spaceTopic({ odds }, { space, chance }) {
  if (chance?.distribution?.some(Boolean)) {
    const chart = histogram("Length of a game", chance.distribution, percent, (share, turns) => `${counted(turns, "turn")}: ${percent(share)}`);
    const whose = chance.players > 1 ? " The turns of all players count." : "";
    return topic("Length of a game", (odds?.median ? `Half of all games end within ${counted(odds.median, "turn")}.` : "") + whose, chart);
  }
  if (space?.nodes) {
    const graph = stateGraph(space.nodes, (node) => stateText(node, space), (node) => {
      player?.stop();
      player?.show(node.frame, [stateText(node, space)]);
      byId("stage").scrollIntoView({ block: "nearest" });
    });
    return topic(`All ${counted(space.nodes.length, "position")}`, "■ on a best solution · ★ solved · ✖ dead end. Choose one to see its board.", graph);
  }
  if (!space?.per_depth.length) return [];
  const name = `Positions by ${depthNoun(space)}s from the start`;
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  const total = counted(space.per_depth.reduce((sum, count) => sum + count, 0), "position");
  const chart = histogram(name, space.per_depth, compact, (count, depth) => `${counted(count, "position")} after ${counted(depth, depthNoun(space))}`);
  return topic(name, space.complete ? `${total} in all.` : `The first ${total}; there are more.`, chart);
}

/** @param {Level} level */
function resultTopics(level) {
  const { status, odds, solutions, difficulty, lower_bound } = level;
  const isProof = status === "optimal" || status === "unsolvable";
  const uncounted = status === "optimal" && level.unit !== "points" && !odds ? "Its best solutions were not counted; parproof explore --near 0 does that." : "";
  return [
    ...topic("What changed", changeText(level)),
    ...topic("What the estimate assumes", status === "estimate" ? estimateText : ""),
    ...topic(
      "Difficulty",
      difficulty === undefined ? "" : `parproof rank gives it ${difficulty.toFixed(1)}; greater is harder.${level.partial ? " A limit left part of that estimate open." : ""}`,
      ...[undefined, ...level.listings]
        .filter((listing) => isOutOfOrder({ level, listing }))
        .map((listing) => `By that estimate it is out of order in ${listing ? packOf(listing).title : "its file"}.`),
      !solutions ? uncounted : solutions === "1" ? "It has one best solution." : `It has ${solutionsText(level)} best solutions.`,
    ),
    ...topic(isProof ? "The proof" : "The lower bound", !odds && (isProof || lower_bound) ? proofText(level) : ""),
  ];
}

/** @param {Level} level */
function openLevel(level) {
  const play = playOf(level);
  const listing = level.listings.find(({ pack }) => pack === packNamed(view.pack)?.file) ?? level.listings[0];
  byId("name").textContent = entryName({ level, listing });
  byId("verdict").replaceChildren(html("span", { class: toneOf(level) }, leadText(level)));
  byId("level-findings").replaceChildren(...level.findings.map((finding) => findingItem({ finding })));
  const lines = level.listings.map((each) => [
    html("b", {}, `${packOf(each).title}, ${each.label}: `),
    `${thresholdsText(each)} `,
    html("code", {}, placeText({ file: each.pack, line: each.line })),
  ]);
  byId("about").replaceChildren(
    ...(play ? goalTopic(level, play) : []),
    ...topic("The colours", play ? colourKey(play) : ""),
    ...topic("Thresholds", listOf("", lines)),
    ...topic("The rules", [level.puzzle, level.rules].filter(Boolean).join(": "), listOf("", (play?.briefing.rules ?? []).map((rule) => [rule]))),
    ...resultTopics(level),
    ...(play ? spaceTopic(level, play) : []),
    ...topic("The file", html("code", {}, placeText(level))),
  );
  byId("player").hidden = !play;
  byId("moves-note").textContent = play ? movesText(level, play) : "";
  if (!detail.open) detail.showModal();
  player?.stop();
  player = play && new Player(level, play);
  const stage = byId("stage");
  stage.tabIndex = stage.scrollWidth > stage.clientWidth || stage.scrollHeight > stage.clientHeight ? 0 : -1;
  detail.scrollTop = 0;
  byId(play?.steps.length ? "play" : "close").focus({ preventScroll: true });
}

function closeLevel() {
  player?.stop();
  detail.close();
}

function connectDetail() {
  /** @type {[string, string, () => void][]} */
  const actions = [
    ["first", "Home", () => player?.jump(0)],
    ["back", "ArrowLeft", () => player?.stepBack()],
    ["play", " ", () => player?.toggle()],
    ["forward", "ArrowRight", () => player?.step()],
    ["last", "End", () => player?.jump(Infinity)],
  ];
  for (const [id, , act] of actions) byId(id).onclick = act;
  detail.onkeydown = (event) => {
    const act = actions.find(([, key]) => key === event.key)?.[2];
    const target = /** @type {HTMLElement} */ (event.target);
    const hasOwnUse = event.key === " " ? target.matches("button") : target.id === "stage" && target.tabIndex === 0;
    if (!act || hasOwnUse || isModified(event)) return;
    event.preventDefault();
    act();
  };
  byId("close").onclick = leaveLevel;
  // Escape closes it by itself.
  detail.onclose = () => detail.open || !levelNamed(view.level) || leaveLevel();
}
