/**
 * @typedef {object} Bar
 * @property {number} value
 * @property {string} title
 * @property {number} [mark]
 * @property {boolean} [unproved]
 * @property {() => void} [choose]
 */

/**
 * @param {Bar[]} bars
 * @param {number} firstNumber What the axis calls the first bar.
 * @param {(value: number) => string} format
 * @param {number} width
 */
function barChart(bars, firstNumber, format, width) {
  const [left, top, bottom] = [38, 8, 88];
  const most = bars.reduce((so, bar) => Math.max(so, bar.value, bar.mark ?? 0), 1e-12);
  const pitch = Math.min(56, (width - left - 8) / bars.length);
  const heightOf = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / most;
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${width} 104` });
  for (const value of [0, most]) {
    chart.append(svg("path", { class: "axis", d: `M${left} ${heightOf(value)}H${width}` }));
    chart.append(svg("text", { x: left / 2 - 1, y: heightOf(value) }, format(value)));
  }
  bars.forEach((bar, index) => {
    const x = left + index * pitch;
    const y = heightOf(bar.value);
    const shape = svg("g", {}, svg("rect", { x, y: top, width: pitch, height: bottom - top, fill: "transparent" }));
    shape.append(svg("rect", { class: bar.unproved ? "bar unproved" : "bar", x: x + pitch * 0.12, y, width: pitch * 0.76, height: bottom - y }));
    if (bar.mark !== undefined) shape.append(svg("path", { class: "mark", d: `M${x} ${heightOf(bar.mark)}h${pitch * 0.97}` }));
    chart.append(bar.choose ? choosable(shape, bar.title, bar.choose) : filled(shape, {}, [svg("title", {}, bar.title)]));
    if (index % Math.ceil(22 / pitch) === 0) chart.append(svg("text", { x: x + pitch / 2, y: 97 }, String(index + firstNumber)));
  });
  return chart;
}

/**
 * One column for each depth. A state's shape tells its kind as well as its colour does.
 * @param {StateNode[]} nodes
 * @param {(node: StateNode) => void} choose
 */
function stateGraph(nodes, choose) {
  /** @type {number[][]} */
  const layers = [];
  nodes.forEach((node, number) => (layers[node.depth] ??= []).push(number));
  const width = 440;
  const height = Math.max(70, Math.min(340, 17 * Math.max(...layers.map((layer) => layer.length)) + 10));
  /** @type {number[][]} */
  const points = [];
  layers.forEach((layer, depth) =>
    layer.forEach((number, index) => {
      points[number] = [((depth + 0.5) * width) / layers.length, ((index + 0.5) * height) / layer.length];
    }),
  );
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${width} ${height}` });
  const paths = ["", ""];
  nodes.forEach((node, number) => {
    for (const next of node.next) {
      const optimal = node.optimal && node.best.includes(next);
      paths[Number(optimal)] += `M${points[number]}L${points[next]}`;
    }
  });
  chart.append(svg("path", { class: "edge", d: paths[0] }), svg("path", { class: "edge optimal", d: paths[1] }));
  nodes.forEach((node, number) => {
    const [kind, outline] =
      node.distance === 0 ? ["solved", markPaths.star]
      : node.distance === null ? ["dead", "M-20-12l8-8 12 12 12-12 8 8-12 12 12 12-8 8-12-12-12 12-8-8 12-12z"]
      : node.optimal ? ["optimal", "M-18-18h36v36h-36z"]
      : ["", "M-16 0a16 16 0 1 0 32 0a16 16 0 1 0-32 0"];
    const transform = `translate(${points[number]}) scale(0.28)`;
    const shape = svg("path", { class: `node ${kind}`, d: outline, transform, "vector-effect": "non-scaling-stroke" });
    chart.append(
      choosable(shape, stateText(node), () => {
        chart.querySelector(".chosen")?.classList.remove("chosen");
        shape.classList.add("chosen");
        choose(node);
      }),
    );
  });
  return chart;
}

/** @param {StateNode} node */
function stateText(node) {
  const outlook = node.distance === null ? "a dead end" : node.distance === 0 ? "solved" : `${node.distance} from the goal`;
  return `${counted(node.depth, "move")} from the start, ${outlook}`;
}
