// The findings, the changes and the table of levels.

/** @param {Choice["findings"][0]} item */
function findingItem({ finding, level }) {
  const { severity, code, message, source, file } = finding;
  const listing = level?.listings.find(({ pack }) => pack === file) ?? level?.listings[0];
  const pack = packsByFile.get(file);
  const heading = html("div", {}, html("b", { class: severity }, `${signs[severity]} ${severity}`), " ");
  if (level) heading.append(linkTo({ level: level.link }, entryName({ level, listing })), " ");
  heading.append(html("span", { class: "note finding-code" }, code));
  const place = html("div", { class: "note" }, html("code", { class: "place" }, placeText(finding)), pack ? ` in the pack ${pack.title}` : "");
  const quote = source ? html("code", { class: "source" }, source) : "";
  return html("li", { class: `finding is-${severity}` }, heading, html("div", { class: "message" }, message), place, quote);
}

/** @param {Choice} choice */
function showFindings({ findings }) {
  const isFiltered = Boolean(view.pack || view.search || view.show);
  const none = isFiltered ? "No finding matches the filter." : game.interrupted ? "Nothing was found before the interrupt." : "Nothing: there is no error, no warning and no undecided level.";
  const open = "Undecided means that a limit or chance left the question open. Widen the limits, or put a solution in the level's notes.";
  byId("findings-note").textContent = findings.length === 0 ? none : findings.some(({ finding }) => finding.severity === "undecided") ? open : "";
  showPaged("findings", findings, isNarrow() ? 8 : 20, findingItem);
}

/** @param {Choice} choice */
function changesOf({ entries }) {
  const words = view.search.toLowerCase().trim();
  const gone = view.pack || !["", "changed"].includes(view.show) ? [] : game.baseline?.gone ?? [];
  return [...entries.filter(({ level }) => changeText(level)), ...gone.filter((name) => `${name} gone`.toLowerCase().includes(words))];
}

/** @param {(Entry | string)[]} changes */
function showChanges(changes) {
  byId("changes-section").hidden = !game.baseline;
  byId("changes-note").textContent = `${counted(changes.length, "change")} since ${game.baseline?.file}.`;
  showPaged("changes", changes, isNarrow() ? 8 : 20, (change) =>
    typeof change === "string"
      ? html("li", {}, html("b", {}, change), ": gone")
      : html("li", {}, linkTo({ level: change.level.link }, entryName(change)), `: ${changeText(change.level)}`),
  );
}

/**
 * The pack's line when a pack is chosen, and else all of the level's lines.
 * @type {(entry: Entry, pack?: Pack) => Listing[]}
 */
const listingsOf = ({ level }, pack) => level.listings.filter((listing) => !pack || listing.pack === pack.file);

/** @type {(entry: Entry, pack?: Pack) => HTMLElement[]} */
const findingSigns = ({ level }, pack) =>
  findingsIn(level, pack?.file).map(({ severity, code, file }) => {
    const where = !pack && level.listings.length > 1 && packsByFile.has(file) ? ` in ${packsByFile.get(file)?.title}` : "";
    return html("div", { class: severity }, `${signs[severity]} ${severity === "undecided" ? severity : code}${where}`);
  });

/** @type {(entry: Entry, pack?: Pack) => HTMLElement[]} */
const packLines = (entry, pack) =>
  listingsOf(entry, pack).map((listing) =>
    html("div", {}, `${packOf(listing).title}, ${listing.label} `, html("span", { class: "note scores" }, listing.scores.join(" / "))),
  );

/**
 * The table's columns. `name` is the order that one gives, and `keyOf` sorts by it; levels without a key come last.
 * @type {{ name: string, title: string, order: string, wide?: boolean, used?: boolean,
 *   keyOf?: (entry: Entry, pack?: Pack) => string | number | undefined, cell: (entry: Entry, pack?: Pack) => (Node | string)[] }[]}
 */
const allColumns = [
  {
    name: "name", title: "Level", order: "Name",
    keyOf: ({ level }) => level.short_name,
    cell: (entry, pack) => [
      linkTo({ level: entry.level.link }, entryName(entry)),
      html("div", { class: "note" }, entry.level.puzzle),
      html("div", { class: "on-phones" }, ...packLines(entry, pack), ...findingSigns(entry, pack)),
    ],
  },
  { name: "", title: "Pack and thresholds", order: packs.length > 0 ? "Playing order" : "Order of the files", wide: true, used: packs.length > 0, cell: packLines },
  {
    name: "verdict", title: "Verdict", order: "Verdict",
    keyOf: ({ level }) => statusText(level),
    cell: ({ level }) => [html("span", { class: toneOf(level) }, statusText(level)), html("div", { class: "on-phones" }, bestText(level))],
  },
  {
    name: "best", title: "Best", order: "Best result", wide: true,
    keyOf: ({ level }) => (level.odds ? level.odds.mean ?? undefined : level.best),
    cell: ({ level }) => [bestText(level)],
  },
  {
    name: "solutions", title: "Best solutions", order: "Number of best solutions", wide: true, used: levels.some((level) => level.solutions),
    keyOf: ({ level }) => (level.solutions ? Number(level.solutions) : undefined),
    cell: ({ level }) => [solutionsText(level)],
  },
  {
    name: "difficulty", title: "Difficulty", order: "Difficulty", wide: true, used: levels.some((level) => level.difficulty !== undefined),
    keyOf: ({ level }) => level.difficulty,
    cell: ({ level }) => [level.difficulty?.toFixed(1) ?? ""],
  },
  {
    name: "findings", title: "Findings", order: "Worst findings", wide: true,
    keyOf: ({ level }, pack) => (findingsIn(level, pack?.file).length > 0 ? severities.indexOf(worstOf(findingsIn(level, pack?.file)) ?? "") : undefined),
    cell: findingSigns,
  },
];
const columns = allColumns.filter(({ used }) => used !== false);

/** An order is a column's name, after a "-" if it is reversed. */
function currentOrder() {
  const column = allColumns.find(({ name, used }) => name === view.order.replace(/^-/, "") && used !== false);
  return { name: column?.name ?? "", keyOf: column?.keyOf, sign: view.order.startsWith("-") ? -1 : 1 };
}

/** @param {Choice} choice */
function sorted({ entries, pack }) {
  const { name, keyOf, sign } = currentOrder();
  const keyed = entries.map((entry, index) => ({ entry, key: keyOf ? keyOf(entry, pack) : index, unit: name === "best" ? axisOf(entry.level) ?? "" : "" }));
  keyed.sort((one, other) => {
    if (one.key === undefined || other.key === undefined) return Number(one.key === undefined) - Number(other.key === undefined);
    if (one.unit !== other.unit) return compareNames(one.unit, other.unit);
    return sign * (typeof one.key === "number" ? one.key - Number(other.key) : compareNames(one.key, String(other.key)));
  });
  return keyed.map(({ entry }) => entry);
}

/** @type {(entry: Entry, pack?: Pack) => HTMLElement} */
function levelRow(entry, pack) {
  const { level } = entry;
  const thumbnail = drawnOnSight(html("div", { class: "thumbnail", "aria-hidden": "true" }), () => {
    const play = playOf(level);
    return play ? drawBoard(play, play.start, "The start", { detailed: false }) : new Text();
  });
  const cells = columns.map(({ wide, cell }) => html("td", wide ? { class: "wide" } : {}, ...cell(entry, pack)));
  const row = html("tr", { "data-level": level.name }, html("td", {}, thumbnail), ...cells);
  row.onclick = () => go({ level: level.link });
  return row;
}

/** @param {Choice} choice */
function showTable(choice) {
  const { name, sign } = currentOrder();
  [...byId("headings").children].slice(1).forEach((heading, index) => {
    heading.setAttribute("aria-sort", columns[index].name !== name ? "none" : sign === 1 ? "ascending" : "descending");
  });
  showPaged("rows", sorted(choice), 500, (entry) => levelRow(entry, choice.pack));
}

function makeHeadings() {
  const headings = columns.map(({ name, title, wide }) => {
    const button = html("button", { class: "plain" }, title);
    button.onclick = () => go({ order: view.order === name ? `-${name}` : name });
    return html("th", wide ? { class: "wide" } : {}, button);
  });
  byId("headings").append(html("td"), ...headings);
}
