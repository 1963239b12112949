// The charts of the game: its difficulty curve, and each pack's results against its thresholds.

/**
 * Levels share an axis only if they count the same thing.
 * @type {Record<string, string>}
 */
const axisNames = { moves: "moves", cost: "cost", points: "points", luck: "turns on average" };

const mostBars = 32;

/** @param {Level} level */
const axisOf = (level) => (level.odds ? "luck" : level.unit);

/**
 * A level without a value gets a ghost of full height, with a letter.
 * @param {Level} level
 * @returns {{ kind: string, value?: number, letter?: string }}
 */
function barOf({ status, best, odds }) {
  if (["unsolvable", "invalid", "missing"].includes(status)) return { kind: "ghost", letter: status[0].toUpperCase() };
  const value = odds ? odds.mean : best;
  if (value === undefined || value === null) return { kind: "ghost", letter: odds && !odds.stopped_by ? "∞" : "…" };
  return odds || status === "estimate" ? { kind: "chance", value, letter: "≈" } : { kind: status === "optimal" ? "" : "unproved", value };
}

/** @param {Entry} entry */
function entrySpot(entry) {
  const { level, listing } = entry;
  const found = findingsIn(level, listing?.pack).map(({ severity, code }) => (severity === "undecided" ? severity : `${severity}: ${code}`));
  const facts = [bestText(level) || level.status, listing && thresholdsText(listing), ...found];
  return { title: `${entryName(entry)}: ${facts.filter(Boolean).join("; ")}`, choose: () => go({ level: level.link }) };
}

/** @typedef {{ pack?: Pack, title: string, axis: string, most: number, entries: Entry[] }} PackChart */

/**
 * A chart for each thing that a pack counts. A long pack takes several, which share their scale.
 * @param {Entry[]} entries
 * @param {string} title
 * @param {Pack} [pack]
 * @returns {PackChart[]}
 */
function chartsOf(entries, title, pack) {
  const axes = [...new Set(entries.flatMap(({ level }) => axisOf(level) ?? []))];
  return (axes.length > 0 ? axes : ["moves"]).flatMap((axis, number) => {
    const own = entries.filter(({ level }) => axisOf(level) === axis || (number === 0 && !axisOf(level)));
    const most = own.reduce((so, { level, listing }) => Math.max(so, barOf(level).value ?? 0, ...(axisOf(level) ? listing?.scores ?? [] : [])), 1);
    const count = Math.ceil(own.length / mostBars);
    const size = Math.ceil(own.length / count);
    return Array.from({ length: count }, (_, part) => ({
      pack,
      title: count > 1 ? `${title}, part ${part + 1} of ${count}` : title,
      axis,
      most: Math.ceil(most),
      entries: own.slice(part * size, (part + 1) * size),
    }));
  });
}

const packCharts = [
  ...packs.flatMap((pack) => chartsOf(pack.entries, pack.title, pack)),
  ...(levels.length > 1 ? chartsOf(unlisted, packs.length > 0 ? "In no pack" : game.title) : []),
];

/** @param {PackChart} chart */
function packFigure({ pack, title, axis, most, entries }) {
  const labels = entries.map(({ listing }, index) => (listing?.label && listing.label.length <= 8 ? listing.label : String(index + 1)));
  const plot = new Plot(labels, { width: 320, most });
  entries.forEach(({ level, listing }, index) => {
    const { kind, value, letter } = barOf(level);
    const severity = worstOf(findingsIn(level, listing?.pack)) ?? "";
    const x = plot.x(index) + plot.pitch / 2;
    plot.chart.append(plot.bar(index, value ?? most, `${kind} ${severity}`));
    if (severity) plot.chart.append(svg("text", { class: `sign ${severity}`, x, y: 8 }, signs[severity]));
    if (letter) plot.chart.append(svg("text", { class: "letter", x, y: value === undefined ? plot.top + 10 : plot.bottom - 8 }, letter));
    (axisOf(level) ? listing?.scores ?? [] : []).forEach((score, rank) => {
      plot.chart.append(svg("path", { class: `threshold rank-${rank}`, d: `M${plot.x(index)} ${plot.y(Math.max(score, 0))}h${plot.pitch * 0.96}` }));
    });
  });
  const spots = entries.map((entry, index) => ({ ...plot.column(index), ...entrySpot(entry) }));
  const caption = html("figcaption", {}, title, html("span", { class: "note" }, ` in ${axisNames[axis]}`));
  return html("figure", { "data-pack": pack?.file ?? "" }, caption, browsable(plot.chart, `${title}, in ${axisNames[axis]}`, spots));
}

/**
 * One line for each pack, in playing order.
 * @param {Entry[]} entries
 */
function curveFigure(entries) {
  const values = entries.flatMap(({ level }) => level.difficulty ?? []);
  if (values.length < 2) return "";
  const starts = entries.map(({ listing }, index) => index === 0 || listing?.pack !== entries[index - 1].listing?.pack);
  const isOnePack = starts.lastIndexOf(true) === 0;
  const labels = entries.map(({ listing }, index) => (!listing ? "" : isOnePack ? listing.label : starts[index] ? packOf(listing).title.slice(0, 24) : ""));
  const [least, most] = [Math.floor(values.reduce((so, value) => Math.min(so, value))), Math.ceil(values.reduce((so, value) => Math.max(so, value)))];
  const plot = new Plot(labels, { width: Math.max(300, byId("curve").clientWidth - 28), least, most });
  let [line, dots, borders, rings] = ["", "", "", ""];
  entries.forEach(({ level, listing }, index) => {
    const x = plot.x(index) + plot.pitch / 2;
    const severity = worstOf(findingsIn(level, listing?.pack));
    if (starts[index] && index > 0) borders += `M${plot.x(index)} ${plot.top}V${plot.bottom}`;
    if (severity && (severity === "error" || entries.length <= 1000)) plot.chart.append(svg("text", { class: `sign ${severity}`, x, y: 8 }, signs[severity]));
    if (level.difficulty === undefined) return;
    const point = `${x.toFixed(1)} ${plot.y(level.difficulty).toFixed(1)}`;
    const isAlone = starts[index] || entries[index - 1].level.difficulty === undefined;
    line += isAlone ? `M${point}h0` : `L${point}`;
    if (plot.pitch >= 6) dots += `M${point}h0`;
    if (plot.pitch >= 6 && isOutOfOrder({ level, listing })) rings += `M${point}m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0`;
  });
  plot.chart.prepend(svg("path", { class: "axis", d: borders }), svg("path", { class: "curve", d: line }), svg("path", { class: "curve dots", d: dots }), svg("path", { class: "rings", d: rings }));
  const spots = entries.map((entry, index) => {
    const { title, choose } = entrySpot(entry);
    const rating = entry.level.difficulty === undefined ? "not rated" : `difficulty ${figure(entry.level.difficulty)}`;
    return { ...plot.column(index), title: `${entry.listing ? `${packOf(entry.listing).title}, ` : ""}${title}; ${rating}${isOutOfOrder(entry) ? ", out of order" : ""}`, choose };
  });
  const note = html("span", { class: "note" }, ` as parproof rank estimates it, with a line for each pack. ${rings ? "A ring marks a level that is out of order." : ""}`);
  return html("figure", {}, html("figcaption", {}, "Difficulty", note), browsable(plot.chart, "Difficulty in playing order", spots));
}

/**
 * Only what the charts hold is explained.
 * @param {PackChart[]} charts
 */
function showChartKey(charts) {
  const entries = charts.flatMap((chart) => chart.entries);
  const used = new Set(entries.flatMap(({ level, listing }) => {
    const { kind, letter } = barOf(level);
    return [kind === "ghost" ? letter : kind, worstOf(findingsIn(level, listing?.pack)), ...(listing?.scores ?? []).map((_, rank) => `rank-${rank}`)];
  }));
  const bar = (/** @type {string} */ kind) => svg("rect", { class: `bar ${kind}`, x: 2, y: 1, width: 14, height: 14 });
  const letter = (/** @type {string} */ text) => svg("text", { class: "letter", x: 9, y: 8 }, text);
  /** @type {[string, string, ...SVGElement[]][]} */
  const items = [
    ["", "proved best", bar("")],
    ["unproved", "best found, not proved", bar("unproved")],
    ["chance", "mean under chance", bar("chance"), letter("≈")],
  ];
  thresholdNames.forEach((name, rank) => items.push([`rank-${rank}`, name, svg("path", { class: `threshold rank-${rank}`, d: "M0 8h18" })]));
  for (const severity of severities) items.push([severity, `${signs[severity]} ${severity}`, bar(severity)]);
  for (const [text, meaning] of Object.entries({ U: "unsolvable", I: "invalid", M: "missing", "…": "no result within the limits", "∞": "may never end" })) {
    items.push([text, meaning, bar("ghost"), letter(text)]);
  }
  const sample = (/** @type {SVGElement[]} */ parts) => svg("svg", { class: "chart", viewBox: "0 0 18 16", "aria-hidden": "true" }, ...parts);
  byId("chart-key").replaceChildren(...items.filter(([name]) => used.has(name)).map(([, meaning, ...parts]) => html("li", {}, sample(parts), meaning)));
}

/**
 * Shows the charts that hold a chosen level.
 * @param {Choice} choice
 */
function showCharts({ pack, entries }) {
  const chosen = new Set(entries.map(({ level }) => level));
  const charts = packCharts.filter((chart) => (!pack || chart.pack === pack) && chart.entries.some(({ level }) => chosen.has(level)));
  const chartedPacks = new Set(charts.map((chart) => chart.pack?.file));
  byId("charts-section").hidden = charts.length === 0;
  byId("curve").replaceChildren(curveFigure(playingOrder.filter(({ listing }) => chartedPacks.has(listing?.pack))));
  showChartKey(charts);
  showPaged("charts", charts, isNarrow() ? 3 : 36, packFigure);
}
