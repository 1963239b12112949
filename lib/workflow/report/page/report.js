// The counts and the controls, and the one function that makes the page agree with a view.

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
function jumpTo(id) {
  const heading = /** @type {HTMLElement} */ (byId(`${id}-section`).firstElementChild);
  heading.focus({ preventScroll: true });
  heading.scrollIntoView();
}

function showSummary() {
  byId("title").textContent = game.title;
  byId("interrupted").hidden = !game.interrupted;
  /** @type {(show: string, section: string, count: number, text: string, tone?: string) => void} */
  const add = (show, section, count, text, tone = "") => {
    const link = linkTo({ pack: "", search: "", show }, html("b", { class: count > 0 ? tone : "" }, count.toLocaleString("en")), " ", text);
    link.addEventListener("click", (event) => isModified(event) || jumpTo(section));
    byId("summary").append(html("li", { "data-count": show || "levels" }, link));
  };
  const { entries, findings } = choiceOf(plainView);
  for (const severity of ["error", "warning", "undecided"]) {
    const count = findings.filter(({ finding }) => finding.severity === severity).length;
    add(severity, "findings", count, count === 1 || severity === "undecided" ? severity : `${severity}s`, severity);
  }
  if (game.baseline) add("changed", "changes", entries.filter(({ level }) => changeText(level)).length + game.baseline.gone.length, "changed");
  add("", "rows", levels.length, levels.length === 1 ? "level" : "levels");
  for (const status of statuses) {
    const those = entries.filter(({ level }) => level.status === status);
    const text = status !== "optimal" ? status : those.some(({ level }) => level.odds) ? "proved" : "proved optimal";
    add(status, "rows", those.length, text, toneOf({ ...those[0].level, undecided: "", odds: undefined }));
  }
}

function connectControls() {
  /** @type {(id: string, options: string[][]) => void} */
  const offer = (id, options) => options.forEach(([value, text]) => byId(id).append(html("option", { value }, text)));
  const isShared = (/** @type {Pack} */ pack) => packs.some((other) => other !== pack && other.title === pack.title);
  offer("pack", [["", "All packs"], ...packs.map((pack) => [pack.file, isShared(pack) ? `${pack.title} (${pack.file})` : pack.title])]);
  offer("show", [...showings].map(([value, [text]]) => [value, text]));
  const orders = [...allColumns.filter(({ name }) => !name), ...columns.filter(({ name }) => name)];
  offer("order", orders.map(({ name, order }) => [name, order]));
  byId("pack").hidden = packs.length === 0;
  for (const name of ["search", "pack", "show"]) control(name).oninput = () => go({ [name]: control(name).value });
  control("order").oninput = control("reverse").oninput = () => go({ order: (control("reverse").checked ? "-" : "") + control("order").value });
  for (const id of ["findings", "changes", "charts", "rows"]) {
    const button = html("button", { id: `to-${id}`, class: "plain" });
    button.onclick = () => jumpTo(id);
    byId("jumps").append(button);
  }
}

function showLists() {
  const choice = choiceOf(view);
  const changes = changesOf(choice);
  const { name, sign } = currentOrder();
  if (control("search").value !== view.search) control("search").value = view.search;
  control("pack").value = choice.pack?.file ?? "";
  control("show").value = showings.has(view.show) ? view.show : "";
  control("order").value = name;
  control("reverse").checked = sign < 0;
  sightings.disconnect();
  showFindings(choice);
  showChanges(changes);
  showCharts(choice);
  showTable(choice);
  const missing = choice.entries.filter(({ level }) => level.status === "missing").length;
  const shown = `${(choice.entries.length - missing).toLocaleString("en")} of ${counted(levels.length, "level")}${missing > 0 ? `, and ${missing} missing` : ""}`;
  byId("shown").textContent = shown;
  const jumps = { findings: counted(choice.findings.length, "finding"), changes: counted(changes.length, "change"), charts: "Charts", rows: shown };
  for (const [id, text] of Object.entries(jumps)) {
    byId(`to-${id}`).textContent = text;
    byId(`to-${id}`).hidden = byId(`${id}-section`).hidden;
  }
}

/** @param {View} next */
function showView(next) {
  const [before, level] = [view, levelNamed(next.level)];
  const listsOf = (/** @type {View} */ each) => addressOf({ ...each, level: "" });
  view = { ...next, level: level?.link ?? "", pack: packNamed(next.pack)?.file ?? "" };
  const lost = /** @type {const} */ (["level", "pack"]).filter((part) => next[part] && !view[part]);
  byId("notice").hidden = lost.length === 0;
  byId("notice").textContent = lost.map((part) => `The link names the ${part} “${next[part]}”, but this report has none, or several, of that name.`).join(" ");
  if (before === plainView || listsOf(before) !== listsOf(view)) showLists();
  if (!level) closeLevel();
  else if (before.level !== view.level) openLevel(level);
  document.title = level ? `${level.short_name} · ${game.title}` : game.title;
}

function followAddress() {
  showView(viewInAddress());
  // A place shifts when a level is added, so the address gets the name.
  if (view.level && /^#\d+$/.test(location.hash)) history.replaceState(history.state, "", addressOf(view));
}

showSummary();
makeHeadings();
connectControls();
connectDetail();
addEventListener("popstate", followAddress);
followAddress();
