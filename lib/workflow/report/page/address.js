// The address holds the whole view, so that it can be sent, reloaded and gone back to.

/** @type {View} */
const plainView = { level: "", pack: "", search: "", show: "", order: "" };

/** @param {View} view */
function addressOf(view) {
  const parts = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  return `#${parts.toString().replaceAll("%2F", "/")}`;
}

/**
 * "#3" stands for the third level, and a report of one level opens it at once.
 * @returns {View}
 */
function viewInAddress() {
  const text = location.hash.slice(1);
  const parts = new URLSearchParams(text);
  if (!location.href.includes("#") && levels.length === 1) return { ...plainView, level: levels[0].link };
  if (/^\d+$/.test(text)) return { ...plainView, level: levels[Number(text) - 1]?.link ?? text };
  if (text && !text.includes("=")) return { ...plainView, level: [...parts.keys()][0] ?? "" };
  return /** @type {View} */ (Object.fromEntries(Object.keys(plainView).map((name) => [name, parts.get(name) ?? ""])));
}

/**
 * The one item whose path ends most like the name, so that a link outlives a move of the game's
 * folder. Failing that, the one that has this nickname.
 * @template T
 * @param {string} name
 * @param {Map<string, T>} byPath
 * @param {(item: T) => string[]} nicknamesOf
 */
function named(name, byPath, nicknamesOf) {
  const parts = name.split("/");
  let found = byPath.has(name) ? [byPath.get(name)] : [];
  for (let first = 0; first < parts.length && found.length === 0; ++first) {
    const ending = `/${parts.slice(first).join("/")}`;
    found = [...byPath].filter(([path]) => `/${path}`.endsWith(ending)).map(([, item]) => item);
  }
  if (found.length === 0) found = [...byPath.values()].filter((item) => nicknamesOf(item).includes(name));
  return found.length === 1 ? found[0] : undefined;
}

/** @param {string} name */
const levelNamed = (name) => (name ? named(name, levelsByLink, (level) => [level.short_name, ...level.listings.map(({ label }) => label)]) : undefined);

/** @param {string} name */
const packNamed = (name) => (name ? named(name, packsByFile, (pack) => [pack.title]) : undefined);

/** What is shown now. */
let view = plainView;

/**
 * Changes the view. The history's state tells which part changed: Close is then Back, and a run
 * of typing is one step.
 * @param {Partial<View>} change
 */
function go(change) {
  const [next, step] = [{ ...view, ...change }, Object.keys(change).join()];
  if (addressOf(next) === addressOf(view)) return;
  showView(next);
  if (step === "search" && history.state === step) history.replaceState(step, "", addressOf(next));
  else history.pushState(step, "", addressOf(next));
}

function leaveLevel() {
  showView({ ...view, level: "" });
  if (history.state === "level") history.back();
  else history.replaceState(null, "", addressOf(view));
}

/**
 * A link that changes the view. It can also be copied, or opened in a new tab.
 * @param {Partial<View>} change
 * @param {(Node | string)[]} children
 */
function linkTo(change, ...children) {
  const link = html("a", { href: addressOf({ ...plainView, ...change }) }, ...children);
  link.onclick = (event) => {
    event.stopPropagation();
    if (isModified(event)) return;
    event.preventDefault();
    go(change);
  };
  return link;
}
