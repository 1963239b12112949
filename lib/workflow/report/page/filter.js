// Which levels and findings a view shows.

/**
 * The choices of the control "Show", each with its test.
 * @type {Map<string, [string, (level: Level, findings: Finding[]) => boolean]>}
 */
const showings = new Map();
showings.set("", ["All levels", () => true]);
showings.set("findings", ["With findings", (_, findings) => findings.length > 0]);
for (const [severity, text] of Object.entries({ error: "With errors", warning: "With warnings", undecided: "Undecided" })) {
  showings.set(severity, [text, (_, findings) => findings.some((finding) => finding.severity === severity)]);
}
if (game.baseline) showings.set("changed", ["New or changed", (level) => Boolean(changeText(level))]);
showings.set("open", ["Not proved optimal", (level) => level.status !== "optimal"]);

const statuses = ["optimal", "bounded", "estimate", "unknown", "unsolvable", "invalid", "missing"].filter((status) =>
  playingOrder.some(({ level }) => level.status === status),
);
for (const status of statuses) showings.set(status, [`Verdict: ${status}`, (level) => level.status === status]);

/** @param {Finding} finding */
const findingWords = (finding) => [finding.severity, finding.code, finding.message, placeText(finding), packsByFile.get(finding.file)?.title].join("\n");

/** @param {Level} level */
function levelWords(level) {
  const listed = level.listings.flatMap((listing) => [listing.label, packOf(listing).title]);
  return [level.short_name, level.name, level.id, level.puzzle, level.rules, level.status, statusText(level), changeText(level), ...listed].join("\n");
}

/**
 * @param {View} view
 * @param {string[]} words All of these must be found.
 * @returns {Choice}
 */
function choiceWith({ pack: packName, show }, words) {
  const pack = packNamed(packName);
  const [, isShown] = showings.get(show) ?? ["", () => true];
  const holdsWords = (/** @type {() => string} */ textOf) => {
    const text = words.length > 0 ? textOf().toLowerCase() : "";
    return words.every((word) => text.includes(word));
  };
  /** @type {(finding: Finding, level?: Level) => boolean} */
  const isChosen = (finding, level) =>
    (!severities.includes(show) || finding.severity === show) && holdsWords(() => `${level ? levelWords(level) : ""}\n${findingWords(finding)}`);
  /** @type {Choice} */
  const choice = { pack, entries: [], findings: [] };
  if (["", "findings", ...severities].includes(show)) {
    const own = (pack ? [pack] : packs).flatMap((each) => each.findings);
    choice.findings = own.filter((finding) => isChosen(finding)).map((finding) => ({ finding }));
  }
  const seen = new Set();
  for (const entry of pack?.entries ?? playingOrder) {
    const { level } = entry;
    const all = findingsIn(level, pack?.file);
    if (seen.has(level) || !isShown(level, all)) continue;
    seen.add(level);
    const found = all.filter((finding) => isChosen(finding, level));
    for (const finding of found) choice.findings.push({ finding, level });
    if (found.length > 0 || holdsWords(() => levelWords(level))) choice.entries.push(entry);
  }
  choice.findings.sort((one, other) => severities.indexOf(one.finding.severity) - severities.indexOf(other.finding.severity));
  return choice;
}

/**
 * What is typed is looked for as a phrase, and only failing that word by word.
 * @param {View} view
 */
function choiceOf(view) {
  const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  const choice = choiceWith(view, words.length > 1 ? [words.join(" ")] : words);
  return words.length > 1 && choice.entries.length + choice.findings.length === 0 ? choiceWith(view, words) : choice;
}
