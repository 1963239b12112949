// The report's data, with levels, packs and findings joined up.

/** @type {(element: Element | null) => any} */
const dataOf = (element) => JSON.parse(element?.textContent ?? "");

/** @type {GameData} */
const game = dataOf(document.querySelector("script.game"));

/**
 * In the order of their files.
 * @type {Level[]}
 */
const levels = [...document.querySelectorAll("script.level")].map((element) => {
  /** @type {Level} */
  const level = dataOf(element);
  if (element.previousElementSibling?.className === "play") level.play = element.previousElementSibling;
  if (element.nextElementSibling?.className === "rating") Object.assign(level, dataOf(element.nextElementSibling));
  // A game of luck has no solutions to choose from.
  if (level.odds) delete level.solutions;
  const { file, line, undecided } = level;
  // A finding about the whole level has its first line, whose words would only mislead.
  for (const finding of level.status === "invalid" ? [] : level.findings) {
    if (finding.file === file && finding.line === line) delete finding.source;
  }
  if (undecided) level.findings.push({ severity: "undecided", code: "unknown", file, line, message: undecided });
  return level;
});

/** @type {(level: Level) => Play | undefined} */
const playOf = (level) => level.play && dataOf(level.play);

/** @param {PackData} pack */
const isIntroduction = (pack) => /(^|\/)(intro|tutorial)[^/]*$/i.test(pack.file);

/**
 * As the user named them; or else an introduction first, and the rest by their files.
 * @type {Pack[]}
 */
const packs = game.packs
  .map((pack) => ({ ...pack, entries: [] }))
  .sort(
    (one, other) =>
      (one.named ?? Infinity) - (other.named ?? Infinity) ||
      Number(isIntroduction(other)) - Number(isIntroduction(one)) ||
      compareNames(one.file, other.file),
  );
const packsByFile = new Map(packs.map((pack) => [pack.file, pack]));

/** @param {Listing} listing */
const packOf = (listing) => /** @type {Pack} */ (packsByFile.get(listing.pack));

for (const level of levels) {
  for (const listing of level.listings) packOf(listing).entries.push({ level, listing });
}

/**
 * A stand-in for each line of a pack that leads to no level. It takes that line's findings.
 * @type {Level[]}
 */
const missingLevels = packs.flatMap((pack) => {
  const listed = new Set(pack.entries.map(({ listing }) => listing?.place));
  const open = pack.gaps.filter(({ place }) => !listed.has(place));
  const gaps = new Map(open.map((gap) => [gap.place, standIn(gap)]));
  for (const { place, finding } of open) gaps.get(place)?.findings.push(pack.findings[finding]);
  const taken = new Set(open.map(({ finding }) => finding));
  pack.findings = pack.findings.filter((_, index) => !taken.has(index));
  for (const level of gaps.values()) pack.entries.push({ level, listing: level.listings[0] });
  pack.entries.sort((one, other) => (one.listing?.place ?? 0) - (other.listing?.place ?? 0));
  return [...gaps.values()];
});

/** @type {(listing: Listing) => Level} */
function standIn(listing) {
  const name = listing.name || `line ${listing.line}`;
  const link = `${listing.pack}#${name}`;
  const verdict = "missing: this line of the pack leads to no level";
  return { name: link, link, short_name: name, id: "", file: listing.pack, line: listing.line, puzzle: "", rules: "", status: "missing", verdict, findings: [], listings: [listing] };
}

/** @type {Entry[]} */
const unlisted = levels.filter((level) => level.listings.length === 0).map((level) => ({ level }));
const playingOrder = [...packs.flatMap((pack) => pack.entries), ...unlisted];

/**
 * Two levels of a file may have one id, and the later then go by their places.
 * @type {Map<string, Level>}
 */
const levelsByLink = new Map();
for (const level of [...levels, ...missingLevels]) {
  if (levelsByLink.has(level.link)) level.link = level.name;
  if (levelsByLink.has(level.link)) level.link += `:${level.line}`;
  levelsByLink.set(level.link, level);
}

const strays = new Set(game.out_of_order.map((pair) => pair.join("\n")));

/** @param {Entry} entry */
const isOutOfOrder = ({ level, listing }) => strays.has(`${listing?.pack ?? ""}\n${level.name}`);

/** Worst first. */
const severities = ["error", "undecided", "warning"];

/**
 * A level's findings, without those about its lines in other packs.
 * @param {Level} level
 * @param {string} [pack]
 */
const findingsIn = (level, pack) => level.findings.filter(({ file }) => !pack || file === pack || !packsByFile.has(file));

/** @param {Finding[]} findings */
const worstOf = (findings) => severities.find((severity) => findings.some((finding) => finding.severity === severity));
