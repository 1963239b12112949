// Draws the pictures of any puzzle. A place is 100 units wide and high.

/** Pips on a grid of three by three, for each count. */
const pipPlaces = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** @type {Record<string, string>} */
const markPaths = {
  "horizontal-arrow": "M-38 0l19-17v10h38v-10l19 17-19 17v-10h-38v10z",
  "vertical-arrow": "M0-38l17 19h-10v38h10l-17 19-17-19h10v-38h-10z",
  bolt: "M10-36l-30 41h17l-7 31 30-43h-17z",
  lock: "M-22-6h6v-8a16 16 0 0 1 32 0v8h6v34h-44zm14 0h16v-8a8 8 0 0 0-16 0z",
  star: "M0-32l9 22 24 2-18 15 6 24-21-13-21 13 6-24-18-15 24-2z",
};

/** @param {string | undefined} colour */
function inkOn(colour) {
  if (!colour) return "currentColor";
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 3 * red + 6 * green + blue > 1350 ? "#1b1d22" : "#fff";
}

/** @type {(text: string, size: number, fill: string, x?: number, y?: number) => SVGElement} */
const label = (text, size, fill, x = 0, y = 0) =>
  svg("text", { x, y, fill, "font-size": Math.min(size, 132 / text.length), "font-weight": 600 }, text);

/**
 * A label that fills a place. One such as "3>22" or "7=red" takes two lines.
 * @param {string} text
 * @param {string | undefined} ground
 */
function labelLines(text, ground, x = 0, y = 0) {
  const lines = text.replace(/(\w)>(\w)/, "$1\n→$2").replace(/(\w)=(\S)/, "$1\n$2").split("\n");
  const size = lines.length > 2 ? 30 : 33;
  return lines.map((line, index) => label(line, size, inkOn(ground), x, y + (index - (lines.length - 1) / 2) * (size + 2)));
}

/** @param {Tile} tile */
function dieFace(tile) {
  const ink = inkOn(tile.fill);
  const marks = tile.marks ?? [];
  const pips = tile.pips ?? 0;
  const face = marks.map((mark, index) => {
    const transform = `translate(${(index - (marks.length - 1) / 2) * 30} ${pips > 1 ? -7 : 0}) scale(${marks.length > 1 ? 0.45 : 0.75})`;
    return svg("path", { d: markPaths[mark], fill: ink, "fill-rule": "evenodd", transform });
  });
  if (marks.length === 0) {
    for (const place of [...(pipPlaces[pips] ?? "")].map(Number)) {
      face.push(svg("circle", { cx: ((place % 3) - 1) * 19, cy: (Math.floor(place / 3) - 1) * 19, r: 7.5, fill: ink }));
    }
  } else if (pips > 1 && pips < pipPlaces.length) {
    for (let pip = 0; pip < pips; ++pip) face.push(svg("circle", { cx: (pip - (pips - 1) / 2) * 9, cy: 28, r: 3.5, fill: ink }));
  }
  return [...face, label(tile.label.replace(/^\D+/, ""), 16, ink, -32, -34)];
}

/**
 * A path for each colour, so that a large board stays light.
 * @param {string[]} pixels
 */
function sprite(pixels) {
  const side = Math.sqrt(pixels.length);
  /** @type {Map<string, string>} */
  const paths = new Map();
  pixels.forEach((fill, at) => paths.set(fill, `${paths.get(fill) ?? ""}M${at % side} ${Math.floor(at / side)}h1v1h-1z`));
  const placing = { transform: `translate(-50 -50) scale(${100 / side})`, "shape-rendering": "crispEdges" };
  return svg("g", placing, ...[...paths].map(([fill, d]) => svg("path", { d, fill })));
}

/**
 * A piece, centred on the origin.
 * @param {Tile} tile
 * @param {boolean} detailed
 */
function piece(tile, detailed) {
  if (tile.sprite) return svg("g", {}, sprite(tile.sprite));
  const fill = tile.fill ?? "none";
  const edge = tile.highlighted ? { stroke: "#1b1d22", "stroke-width": 7 } : { stroke: "#0003", "stroke-width": 2 };
  const ink = inkOn(tile.fill);
  const parts = [];
  if (tile.shape === "die") {
    parts.push(svg("rect", { x: -45, y: -45, width: 90, height: 90, rx: 15, fill, ...edge }));
    if (detailed || tile.marks) parts.push(...dieFace(tile));
  } else if (tile.shape === "diamond") {
    parts.push(svg("path", { d: "M0-50L50 0L0 50L-50 0z", fill, ...edge }));
    if (detailed) parts.push(label(tile.label, 36, ink));
  } else if (tile.shape === "square") {
    parts.push(svg("rect", { x: -48, y: -48, width: 96, height: 96, rx: 6, fill, ...edge }));
    if (detailed) parts.push(label(tile.label, 40, ink));
  } else {
    const side = tile.shape === "triangle-right" ? 1 : -1;
    parts.push(svg("path", { d: `M${-87 * side}-100V100L${87 * side} 0z`, fill, ...edge }));
    if (detailed) parts.push(label(tile.label, 62, ink, -28 * side));
  }
  return svg("g", {}, ...parts);
}

/**
 * The links from a piece to the next in its row and its column.
 * @param {Tile} tile
 */
function links(tile) {
  const paths = [tile.right ? "M36 0H64" : "", tile.down ? "M0 36V64" : ""].join("");
  return svg("path", { d: paths, stroke: "#1b1d22", "stroke-width": tile.shape === "die" ? 20 : 9, "stroke-linecap": "round" });
}

/**
 * Colours the squares of a race by their visits, and marks those that trap.
 * @param {Play} play
 * @param {Tile[]} tiles
 */
function addHeat({ chance, briefing }, tiles) {
  const most = (chance?.visits ?? []).reduce((so, [, visits]) => Math.max(so, visits), 0);
  for (const [place, visits] of chance?.visits ?? []) {
    const tile = tiles[place];
    if (tile.fill) continue;
    const hasMeaning = briefing.key.some(([colour]) => colour === tile.ground);
    const text = visits < 10 ? visits.toFixed(2) : figure(Math.round(visits));
    tiles[place] = { ...tile, label: `${tile.label}\n${text}`, ground: hasMeaning ? tile.ground : heatColour(visits / most) };
  }
  for (const [place] of chance?.traps ?? []) {
    if (tiles[place]?.fill === undefined && place >= 0) tiles[place] = { ...tiles[place], label: `${tiles[place].label}\ntrap`, ground: trapColour };
  }
}

const trapColour = "#8c1515";

/** @param {number} share */
function heatColour(share) {
  const channels = [[252, 74], [251, 40], [255, 140]].map(([light, dark]) => Math.round(light + (dark - light) * Math.sqrt(share)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * `shifts` moves pieces by rows and columns; what leaves at one edge enters at the other.
 * @param {Tile[]} tiles
 * @param {number} columns
 * @param {boolean} detailed
 * @param {Map<number, number[]>} shifts
 */
function drawGrid(tiles, columns, detailed, shifts) {
  const triangles = tiles.some((tile) => tile.shape.startsWith("triangle"));
  const pitch = triangles ? 174 : 100;
  const [width, height] = [columns * pitch, (tiles.length / columns) * 100];
  const [grounds, pieces, bonds] = [svg("g"), svg("g"), svg("g")];
  tiles.forEach((tile, place) => {
    const [x, y] = [((place % columns) + 0.5) * pitch, (Math.floor(place / columns) + 0.5) * 100];
    if (tile.ground) {
      grounds.append(svg("rect", { x: x - 50, y: y - 50, width: 100, height: 100, fill: tile.ground, stroke: "#0002" }));
    }
    if (!tile.fill) {
      if (detailed && /\w/.test(tile.label)) grounds.append(...labelLines(tile.label, tile.ground, x, y));
      return;
    }
    const [down, right] = shifts.get(place) ?? [0, 0];
    const copies = [[x + right * pitch, y + down * 100]];
    for (const [axis, size] of [width, height].entries()) {
      const middle = copies[0][axis];
      const reach = axis === 0 ? tile.right : tile.down;
      const wrap = middle < 50 ? size : middle + (reach ? 1 : 0) > size - 50 ? -size : 0;
      if (wrap) copies.push(copies[0].map((value, each) => value + (each === axis ? wrap : 0)));
    }
    for (const [left, top] of copies) {
      const transform = `translate(${left} ${top})`;
      pieces.append(filled(piece(tile, detailed), { transform, "data-place": place }, []));
      if (tile.right || tile.down) bonds.append(filled(links(tile), { transform }, []));
    }
  });
  return { width, height, layers: [grounds, pieces, bonds] };
}

/**
 * @param {Tile[]} tiles
 * @param {[number, number][]} edges
 * @param {boolean} detailed
 */
function drawGraph(tiles, edges, detailed) {
  const { width, height, points, paths } = graphLayout(tiles.flatMap((tile, place) => (tile.fill ? [place] : [])), edges);
  const lines = svg("path", { class: "touch", d: paths.join("") });
  const pointed = svg("path", { class: "touch pointed" });
  const regions = [...points].map(([place, point]) => {
    const { fill = "none", label: text, highlighted } = tiles[place];
    const outline = svg("circle", { r: 48, fill, stroke: "currentColor", "stroke-width": highlighted ? 14 : 2 });
    const region = svg("g", { transform: `translate(${point})` }, outline, ...(detailed ? labelLines(text, fill) : []));
    // In a crowded graph, pointing at a region picks out its lines.
    region.onmouseenter = () => pointed.setAttribute("d", paths.filter((_, edge) => edges[edge].includes(place)).join(""));
    region.onmouseleave = () => pointed.removeAttribute("d");
    return region;
  });
  return { width, height, layers: [lines, pointed, svg("g", {}, ...regions)] };
}

/**
 * @param {Play} play
 * @param {Frame} frame
 * @param {string} name What it is called aloud.
 * @param {{ detailed?: boolean, shifts?: Map<number, number[]> }} options
 */
function drawBoard(play, frame, name, { detailed = true, shifts = new Map() } = {}) {
  const tiles = frame.tiles.map((index) => play.tiles[index]);
  addHeat(play, tiles);
  const { width, height, layers } =
    frame.graph === undefined ? drawGrid(tiles, frame.columns, detailed, shifts) : drawGraph(tiles, play.graphs[frame.graph], detailed);
  const margin = frame.framed ? 14 : 6;
  const outer = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  return svg(
    "svg",
    { viewBox: Object.values(outer).join(" "), role: "img", "aria-label": name },
    svg("rect", { ...outer, rx: 16, fill: frame.framed ? "#565d69" : "var(--board)" }),
    svg("svg", { width, height }, ...layers),
  );
}
