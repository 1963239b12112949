// The data that report.cpp writes into the page.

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

/** `tiles` are indices into the level's `tiles`. */
interface Frame {
  columns: number;
  tiles: number[];
  framed?: boolean;
  caption?: string;
}

/** The beat, the place, and the rows down and columns right that its piece travels. */
type Slide = [number, number, number, number];

interface Step {
  move: string;
  description: string;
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
  nodes?: StateNode[];
}

interface Level {
  name: string;
  short_name: string;
  puzzle: string | null;
  rules: string;
  status: string;
  verdict: string;
  best: number | null;
  findings: { severity: string; code: string; message: string }[];
  listings: { pack: number; line: number; scores: number[] }[];
  tiles: Tile[];
  start?: Frame;
  steps: Step[];
  space?: Space;
  /** For a game of chance: a board coloured by visits, and the chance of each length. */
  chance?: { frame: Frame; distribution: number[]; summary: string };
}

interface GameReport {
  title: string;
  packs: { title: string; findings: Level["findings"] }[];
  levels: Level[];
}
