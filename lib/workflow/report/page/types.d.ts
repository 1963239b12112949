// The data that report.cpp writes into the page: for each level a `Play` unless it is invalid, a
// `LevelData`, and perhaps a `Rating`; and last a `GameData`.
// At the end are the forms that game.js makes of them.

interface Tile {
  label: string;
  shape: "square" | "diamond" | "triangle-left" | "triangle-right" | "die";
  fill?: string;
  ground?: string;
  pips?: number;
  marks?: string[];
  highlighted?: boolean;
  right?: boolean;
  down?: boolean;
  /** The colours of a square of pixels, row by row. */
  sprite?: string[];
}

/** `tiles` are indices into the play's `tiles`. */
interface Frame {
  columns: number;
  tiles: number[];
  framed?: boolean;
  caption?: string;
  /** For a board that is no grid: an index into the play's `graphs`. */
  graph?: number;
  /** What the matches in it score. */
  points?: number;
}

/** The beat, the place, and the rows down and columns right that its piece travels. */
type Slide = [number, number, number, number];

interface Step {
  move: string;
  description: string;
  points?: number;
  cost?: number;
  second_cost?: number;
  solved?: boolean;
  slides: Slide[];
  /** What is seen on the way, and last the position after the move. */
  frames: Frame[];
}

interface StateNode {
  depth: number;
  distance: number | null;
  optimal: boolean;
  next: number[];
  /** Those of `next` that lie on a best solution from here. */
  best: number[];
  frame: Frame;
}

interface Space {
  per_depth: number[];
  complete: boolean;
  /** Whether one step of the search stands for several of the player's moves. */
  compound: boolean;
  nodes?: StateNode[];
}

interface Chance {
  players: number;
  players_meet: boolean;
  first_player: number;
  /** The tile, or -1, and the number of each square from which a lone player never finishes. */
  traps?: [number, number][];
  /** A tile, and the turns that are expected to begin on it. */
  visits?: [number, number][];
  /** The chance of each length. */
  distribution?: number[];
}

/** What is read only when a level's board is shown. */
interface Play {
  tiles: Tile[];
  /** Each is a list of the pairs of places that touch. */
  graphs: [number, number][][];
  start: Frame;
  starts_solved: boolean;
  /** The solution has so many moves. `steps` may be only the first of them. */
  moves: number;
  steps: Step[];
  briefing: { goal: string; target: Frame | null; rules: string[]; key: [string, string][] };
  space?: Space | null;
  chance?: Chance;
}

interface Finding {
  /** "error" or "warning"; game.js adds "undecided". */
  severity: string;
  code: string;
  file: string;
  line: number;
  message: string;
  /** The words of that line. */
  source?: string;
}

/** A line of a pack. */
interface Listing {
  /** The pack's file. */
  pack: string;
  line: number;
  /** Among the pack's entries, of which a line of JSON may have many. */
  place: number;
  /** What the pack calls the level, and its file. */
  label: string;
  name: string;
  scores: number[];
}

/** Of a game of luck. With `stopped_by`, nothing else is known. */
interface Odds {
  stopped_by?: string;
  mean?: number | null;
  median?: number | null;
  win?: number[];
  endless?: number;
}

/** As `verify --baseline --json` gives it. */
interface Change {
  new: boolean;
  level?: string;
  moved?: boolean;
  edited?: boolean;
  optimum?: "same" | "changed" | "open";
  status?: string;
  cost?: number;
  score?: number;
  broken_at?: number;
}

interface LevelData {
  name: string;
  short_name: string;
  link: string;
  id: string;
  file: string;
  line: number;
  puzzle: string;
  rules: string;
  /** As `verify` gives it; game.js adds "missing". */
  status: string;
  verdict: string;
  findings: Finding[];
  undecided?: string;
  listings: Listing[];
  unit?: "moves" | "cost" | "points";
  best?: number;
  lower_bound?: number;
  relies_on?: string[];
  cross_checked?: boolean;
  odds?: Odds;
  baseline?: Change;
}

interface Rating {
  /** As `rank` gives them. */
  difficulty: number;
  partial: boolean;
  /** The number of best solutions in digits, or empty. */
  solutions: string;
}

interface PackData {
  file: string;
  title: string;
  /** Its place among the paths that the user named. */
  named?: number;
  findings: Finding[];
  /** Its lines that lead to no level. */
  gaps: (Listing & { finding: number })[];
}

interface GameData {
  title: string;
  interrupted: boolean;
  packs: PackData[];
  /** The baseline's file, and the names of its levels that are gone. */
  baseline: { file: string; gone: string[] } | null;
  /** The pack's file, or "" within a file of levels, and the name of each level that `rank` would move. */
  out_of_order: [string, string][];
}

interface Level extends LevelData, Partial<Rating> {
  /** The element that holds its `Play`. */
  play?: Element;
}

/** A place in the playing order. */
interface Entry {
  level: Level;
  listing?: Listing;
}

interface Pack extends PackData {
  entries: Entry[];
}

/** What the address holds. An empty text is the default. */
type View = Record<"level" | "pack" | "search" | "show" | "order", string>;

/** What a view's filter lets through. */
interface Choice {
  pack?: Pack;
  /** In playing order, each level once. */
  entries: Entry[];
  findings: { finding: Finding; level?: Level }[];
}
