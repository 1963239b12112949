/** @type {GameReport} */
const report = JSON.parse(byId("data").textContent ?? "");
const detail = /** @type {HTMLDialogElement} */ (byId("detail"));
/** @type {Player | undefined} */
let player;

/** @param {Level} level */
function toneOf(level) {
  if (level.status === "optimal") return "good";
  return level.status === "unsolvable" || level.status === "invalid" ? "error" : "warning";
}

/** @param {Level} level */
const packOf = (level) => level.listings.map((listing) => report.packs[listing.pack].title).join(", ");

/** @param {Level["findings"]} findings */
const findingItems = (findings) =>
  findings.map(({ severity, message }) => html("li", {}, html("b", { class: severity }, `${severity}: `), message));

/** @param {Level} level */
function showSpace(level) {
  const { space, chance } = level;
  const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
  /** @type {[string, Node | string, string]} */
  let shown = ["", "", ""];
  if (chance) {
    const percent = (/** @type {number} */ value) => `${Number((100 * value).toPrecision(2))}%`;
    const bars = chance.distribution.map((value, turns) => ({ value, title: `${counted(turns, "turn")}: ${percent(value)}` }));
    shown = ["Length of a game", barChart(bars, 0, percent, 440), chance.summary];
  } else if (space?.nodes) {
    const graph = stateGraph(space.nodes, (node) => {
      player?.stop();
      player?.show(node.frame, stateText(node));
    });
    shown = [`All ${counted(space.nodes.length, "position")}`, graph, "■ on an optimal solution · ★ solved · ✖ dead end. Choose one to see its board."];
  } else if (space) {
    const bars = space.per_depth.map((value, depth) => ({ value, title: `${counted(value, "position")} after ${counted(depth, "move")}` }));
    const total = counted(space.per_depth.reduce((sum, count) => sum + count, 0), "position");
    shown = ["Positions by moves from the start", barChart(bars, 0, compact, 440), space.complete ? `${total} in all.` : `The first ${total}; there are more.`];
  }
  ["space-title", "space", "space-note"].forEach((id, index) => byId(id).replaceChildren(shown[index]));
}

/** @param {Level} level */
function openLevel(level) {
  byId("name").textContent = level.short_name;
  byId("rules").textContent = [level.puzzle, level.rules].filter(Boolean).join(": ");
  byId("verdict").replaceChildren(html("span", { class: toneOf(level) }, level.verdict));
  byId("scores").textContent = level.listings
    .map(({ pack, scores }) => `${report.packs[pack].title}: ${scores.map((score, index) => `${"★".repeat(4 - index)} ${score}`).join("  ·  ")}`)
    .join("; ");
  byId("findings").replaceChildren(...findingItems(level.findings));
  player?.stop();
  player = new Player(level);
  if (level.chance) player.show(level.chance.frame, "");
  showSpace(level);
  if (!detail.open) detail.showModal();
  byId("play").focus({ preventScroll: true });
}

function connectPlayer() {
  /** @type {[string, string, () => void][]} */
  const actions = [
    ["first", "Home", () => player?.jump(0)],
    ["back", "ArrowLeft", () => player?.jump(player.made - 1)],
    ["play", " ", () => player?.toggle()],
    ["forward", "ArrowRight", () => player?.step()],
    ["last", "End", () => player?.jump(Infinity)],
  ];
  for (const [id, key, act] of actions) {
    byId(id).onclick = act;
    detail.addEventListener("keydown", (event) => {
      if (event.key !== key) return;
      event.preventDefault();
      act();
    });
  }
  detail.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  byId("close").onclick = () => detail.close();
  detail.onclose = () => detail.open || player?.stop();
}

function showSummary() {
  document.title = byId("title").textContent = report.title;
  const findings = [...report.levels, ...report.packs].flatMap((each) => each.findings);
  /** @type {(count: number, text: string, tone: string) => void} */
  const add = (count, text, tone) => byId("summary").append(html("li", {}, html("b", { class: count ? tone : "" }, String(count)), text));
  add(report.levels.length, report.levels.length === 1 ? "level" : "levels", "");
  for (const status of new Set(report.levels.map((level) => level.status))) {
    const levels = report.levels.filter((level) => level.status === status);
    add(levels.length, status === "optimal" ? "proved optimal" : status, toneOf(levels[0]));
  }
  for (const severity of ["error", "warning"]) {
    const count = findings.filter((finding) => finding.severity === severity).length;
    add(count, count === 1 ? severity : `${severity}s`, severity);
  }
}

function showPacks() {
  byId("packs-section").hidden = report.packs.length === 0;
  report.packs.forEach((pack, number) => {
    const bars = report.levels
      .flatMap((level) => level.listings.filter((listing) => listing.pack === number).map((listing) => ({ level, listing })))
      .sort((one, other) => one.listing.line - other.listing.line)
      .map(({ level, listing }) => ({
        value: level.best ?? 0,
        mark: listing.scores[0],
        unproved: level.status !== "optimal",
        title: `${level.short_name}: ${level.verdict}`,
        choose: () => openLevel(level),
      }));
    const chart = barChart(bars, 1, (value) => String(Math.round(value)), 260);
    const findings = pack.findings.length ? html("ul", { class: "findings" }, ...findingItems(pack.findings)) : "";
    byId("packs").append(html("figure", {}, html("figcaption", {}, pack.title), chart, findings));
  });
}

/**
 * @param {Level} level
 * @param {IntersectionObserver} thumbnails Draws them as they come into view, which keeps a large report quick.
 */
function levelRow(level, thumbnails) {
  const thumbnail = html("div", { class: "thumbnail", "data-level": report.levels.indexOf(level) });
  thumbnails.observe(thumbnail);
  const codes = () => level.findings.map(({ severity, code }) => html("div", { class: severity }, `${severity === "error" ? "✖" : "⚠"} ${code}`));
  const cells = [
    thumbnail,
    html("div", {}, html("button", { class: "plain" }, level.short_name), html("div", { class: "note" }, level.puzzle ?? ""), html("div", { class: "on-phones" }, ...codes())),
    packOf(level),
    html("span", { class: toneOf(level) }, level.status),
    String(level.best ?? ""),
    level.listings[0]?.scores.join(" / ") ?? "",
    html("div", {}, ...codes()),
  ];
  const row = html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  row.onclick = () => openLevel(level);
  return row;
}

function showTable() {
  const thumbnails = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        const level = report.levels[Number(target.getAttribute("data-level"))];
        const frame = level.chance?.frame ?? level.start;
        if (frame) target.append(drawBoard(level, frame, false));
        thumbnails.unobserve(target);
      }
    },
    { rootMargin: "600px" },
  );
  const rows = report.levels.map((level) => ({ level, row: levelRow(level, thumbnails) }));
  const [search, show] = ["search", "show"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
  const refresh = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const shown = rows.filter(({ level }) => {
      const text = [level.short_name, level.puzzle, level.rules, level.status, packOf(level), ...level.findings.map(({ code }) => code)];
      const picked = show.value === "findings" ? level.findings.length > 0 : show.value === "all" || level.status !== "optimal";
      return picked && words.every((word) => text.join(" ").toLowerCase().includes(word));
    });
    byId("rows").replaceChildren(...shown.map(({ row }) => row));
    byId("shown").textContent = `${shown.length} of ${rows.length}`;
  };
  search.oninput = show.onchange = refresh;

  /** @type {[string, (level: Level) => string | number][]} */
  const columns = [
    ["Level", (level) => level.short_name],
    ["Pack", packOf],
    ["Verdict", (level) => level.status],
    ["Best", (level) => level.best ?? -1],
    ["Thresholds", (level) => level.listings[0]?.scores[0] ?? -1],
    ["Findings", (level) => -level.findings.length],
  ];
  const compare = new Intl.Collator("en", { numeric: true }).compare;
  const headings = columns.map(([name, keyOf]) => {
    const heading = html("th", {}, html("button", { class: "plain" }, name));
    heading.onclick = () => {
      const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const each of headings) each.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", sign === 1 ? "ascending" : "descending");
      rows.sort((one, other) => {
        const [left, right] = [keyOf(one.level), keyOf(other.level)];
        return sign * (typeof left === "number" ? left - Number(right) : compare(left, String(right)));
      });
      refresh();
    };
    return heading;
  });
  byId("headings").append(html("th", { "aria-label": "Board" }), ...headings);
  refresh();
}

showSummary();
showPacks();
showTable();
connectPlayer();
// "#3" opens the third level, and a report of one level opens it at once.
const linked = report.levels[report.levels.length === 1 ? 0 : Number(location.hash.slice(1)) - 1];
if (linked) openLevel(linked);
