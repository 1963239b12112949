// Lays out a board that is a graph, so that the distance between two nodes follows the way between them.

/** The least distance between two nodes, whose circles are 96 wide. */
const nodeSpacing = 135;

/** @param {number} nodes */
const roundsFor = (nodes) => Math.max(10, Math.min(200, 4e6 / nodes ** 2));

/** @typedef {{ width: number, height: number, points: Map<number, number[]>, paths: string[] }} Layout */

/** @type {WeakMap<object, Layout>} */
const layouts = new WeakMap();

/**
 * The edges between each two nodes. Islands count as a little more than the longest way apart.
 * @param {number[][]} neighbours
 */
function distancesIn(neighbours) {
  let longest = 0;
  const rows = neighbours.map((_, from) => {
    /** @type {number[]} */
    const row = neighbours.map((__, node) => (node === from ? 0 : -1));
    const queue = [from];
    for (let at = 0; at < queue.length && queue.length < row.length; ++at) {
      for (const next of neighbours[queue[at]].filter((node) => row[node] < 0)) {
        longest = Math.max(longest, (row[next] = row[queue[at]] + 1));
        queue.push(next);
      }
    }
    return row;
  });
  return rows.map((row) => row.map((distance) => (distance < 0 ? longest + 1 : distance)));
}

/**
 * Stress majorisation, from a start that four far-flung nodes span. Lengths are in edges.
 * @param {number[][]} distances
 */
function relaxed(distances) {
  const poles = [0];
  while (poles.length < 5) {
    const nearest = distances.map((row) => Math.min(...poles.slice(poles.length > 1 ? 1 : 0).map((pole) => row[pole])));
    poles.push(nearest.indexOf(Math.max(...nearest)));
  }
  const xs = distances.map((row, node) => (row[poles[1]] - row[poles[2]]) / 2 + Math.cos(node * 2.4) / 4);
  const ys = distances.map((row, node) => (row[poles[3]] - row[poles[4]]) / 2 + Math.sin(node * 2.4) / 4);
  for (let round = 0; round < roundsFor(distances.length) && distances.length > 1; ++round) {
    distances.forEach((row, node) => {
      let [x, y, weights] = [0, 0, 0];
      for (let other = 0; other < row.length; ++other) {
        if (other === node) continue;
        const [across, down, weight] = [xs[node] - xs[other], ys[node] - ys[other], 1 / row[other] ** 2];
        const stretch = row[other] / (Math.sqrt(across * across + down * down) || 1);
        x += weight * (xs[other] + across * stretch);
        y += weight * (ys[other] + down * stretch);
        weights += weight;
      }
      [xs[node], ys[node]] = [x / weights, y / weights];
    });
  }
  return xs.map((x, node) => [x, ys[node]]);
}

/**
 * Pushes apart the nodes that lie much closer than an edge is long. Returns the least distance left.
 * @param {number[][]} spots
 */
function partCrowds(spots) {
  const room = 0.8;
  let closest = 0;
  for (let round = 0; closest < 0.95 * room && round < roundsFor(spots.length); ++round) {
    closest = 1;
    spots.forEach((spot, node) => {
      for (let earlier = 0; earlier < node; ++earlier) {
        const other = spots[earlier];
        const [across, down] = [spot[0] - other[0] || 0.01, spot[1] - other[1]];
        const distance = Math.sqrt(across * across + down * down);
        closest = Math.min(closest, distance);
        if (distance >= room) continue;
        const push = (room - distance) / distance / 2;
        [spot[0], spot[1], other[0], other[1]] = [spot[0] + across * push, spot[1] + down * push, other[0] - across * push, other[1] - down * push];
      }
    });
  }
  return closest;
}

/**
 * @param {number[]} places
 * @param {[number, number][]} edges
 */
function graphLayout(places, edges) {
  const known = layouts.get(edges);
  if (known?.points.size === places.length) return known;
  const numbers = new Map(places.map((place, node) => [place, node]));
  /** @type {number[][]} */
  const neighbours = places.map(() => []);
  for (const [one = 0, other = 0] of edges.map((ends) => ends.map((place) => numbers.get(place)))) {
    neighbours[one].push(other);
    neighbours[other].push(one);
  }
  const spots = relaxed(distancesIn(neighbours));
  const scale = nodeSpacing / Math.max(partCrowds(spots), 0.1);
  const [left, top] = [0, 1].map((axis) => Math.min(...spots.map((spot) => spot[axis])));
  const points = new Map(spots.map(([x, y], node) => [places[node], [(x - left) * scale + 70, (y - top) * scale + 70].map(Math.round)]));
  const [width, height] = [0, 1].map((axis) => Math.max(70, ...[...points.values()].map((point) => point[axis])) + 70);
  const layout = { width, height, points, paths: edges.map(([one, other]) => edgePath(points, one, other)) };
  layouts.set(edges, layout);
  return layout;
}

/**
 * A line between two nodes, bent as little as keeps it clear of the others.
 * @param {Map<number, number[]>} points
 * @param {number} one
 * @param {number} other
 */
function edgePath(points, one, other) {
  const [[x, y], [endX, endY]] = [points.get(one) ?? [0, 0], points.get(other) ?? [0, 0]];
  const [across, down] = [endX - x, endY - y];
  const length = Math.hypot(across, down) || 1;
  // Each node that lies between the ends: how much of a bend reaches it, and how far aside it is.
  const between = [...(points.size <= 200 ? points : [])].flatMap(([place, [left, top]]) => {
    const along = ((left - x) * across + (top - y) * down) / length ** 2;
    const isBetween = place !== one && place !== other && along > 0 && along < 1;
    return isBetween ? [[2 * along * (1 - along), ((top - y) * across - (left - x) * down) / length]] : [];
  });
  const clearance = (/** @type {number} */ bend) => Math.min(62, ...between.map(([share, aside]) => Math.abs(aside - share * bend)));
  const bends = Array.from({ length: 25 }, (_, index) => (index % 2 ? 25 : -25) * Math.ceil(index / 2));
  const bend = bends.reduce((best, each) => (clearance(each) > clearance(best) ? each : best));
  return `M${x} ${y}q${Math.round(across / 2 - (bend * down) / length)} ${Math.round(down / 2 + (bend * across) / length)} ${across} ${down}`;
}
