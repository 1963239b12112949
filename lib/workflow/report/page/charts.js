// The parts that all charts share, and the charts of one level.

/**
 * A box in a chart that stands for one thing.
 * @typedef {{ x: number, y: number, width: number, height: number, title: string, choose?: () => void }} Spot
 */

/**
 * Makes a chart one stop for Tab. The arrow keys and the pointer go through its spots, and a line
 * below says what is there.
 * @param {SVGElement} chart
 * @param {string} name
 * @param {Spot[]} spots
 */
function browsable(chart, name, spots) {
  const cursor = svg("rect", { class: "cursor" });
  const readout = html("p", { class: "note readout", "aria-hidden": "true" });
  let current = 0;
  const point = (/** @type {number} */ index) => {
    current = Math.max(0, Math.min(index, spots.length - 1));
    const { x, y, width, height, title } = spots[current];
    filled(cursor, { x, y, width, height }, []);
    filled(chart, { "aria-valuenow": current + 1, "aria-valuetext": title }, []);
    readout.textContent = title;
  };
  const pointAt = (/** @type {MouseEvent} */ event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(/** @type {SVGSVGElement} */ (chart).getScreenCTM()?.inverse());
    const gaps = spots.map((spot) => Math.hypot(spot.x + spot.width / 2 - x, spot.y + spot.height / 2 - y));
    point(gaps.reduce((nearest, gap, index) => (gap < gaps[nearest] ? index : nearest), 0));
  };
  chart.onmousemove = pointAt;
  chart.onfocus = () => point(current);
  chart.onclick = (event) => {
    pointAt(event);
    spots[current].choose?.();
  };
  chart.onkeydown = (event) => {
    const stride = Math.ceil(spots.length / 20);
    const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -Infinity, End: Infinity, Enter: 0, " ": 0 }[event.key];
    if (step === undefined || isModified(event)) return;
    event.preventDefault();
    event.stopPropagation();
    point(current + step);
    if (step === 0) spots[current].choose?.();
  };
  const slider = { role: "slider", "aria-valuemin": 1, "aria-valuemax": spots.length, "aria-valuenow": 1, "aria-valuetext": spots[0].title };
  return html("div", {}, filled(chart, { tabindex: 0, "aria-label": name, ...slider }, [cursor]), readout);
}

/** An empty chart with a column for each label, and an axis from `least` to `most`. */
class Plot {
  left = 40;
  top = 18;
  bottom = 118;

  /**
   * @param {string[]} labels As many are written as fit.
   * @param {{ width: number, most: number, least?: number, format?: (value: number) => string }} options
   */
  constructor(labels, { width, most, least = 0, format = figure }) {
    this.least = least;
    this.span = most - least || 1;
    this.pitch = Math.min(44, (width - this.left - 8) / labels.length);
    this.chart = svg("svg", { class: "chart", viewBox: `0 0 ${width} 136` });
    for (const value of new Set([least, most])) {
      this.chart.append(svg("path", { class: "axis", d: `M${this.left} ${this.y(value)}H${width}` }));
      this.chart.append(svg("text", { x: this.left / 2 - 1, y: this.y(value) }, format(value)));
    }
    let free = 0;
    labels.forEach((text, index) => {
      const [x, half] = [this.x(index) + this.pitch / 2, text.length * 3.4];
      if (!text || x - half < free || x + half > width) return;
      this.chart.append(svg("text", { x, y: 128 }, text));
      free = x + half + 7;
    });
  }

  /** @param {number} index */
  x(index) {
    return this.left + index * this.pitch;
  }

  /** @param {number} value */
  y(value) {
    return this.bottom - ((this.bottom - this.top) * (value - this.least)) / this.span;
  }

  /**
   * @param {number} index
   * @param {number} value
   * @param {string} kind
   */
  bar(index, value, kind) {
    const y = Math.min(this.y(value), this.bottom - (value > 0 ? 1 : 0));
    return svg("rect", { class: `bar ${kind}`, x: this.x(index) + this.pitch * 0.14, y, width: this.pitch * 0.72, height: this.bottom - y });
  }

  /** @param {number} index */
  column(index) {
    return { x: this.x(index), y: 1, width: Math.max(this.pitch, 1), height: this.bottom };
  }
}

const paneWidth = () => (isNarrow() ? 340 : 440);

/**
 * @param {string} name
 * @param {number[]} values
 * @param {(value: number) => string} format
 * @param {(value: number, index: number) => string} titleOf
 */
function histogram(name, values, format, titleOf) {
  const stride = [1, 2, 5, 10, 20, 50, 100, 200].find((each) => values.length <= 12 * each) ?? 500;
  const labels = values.map((_, index) => (index % stride === 0 ? String(index) : ""));
  const plot = new Plot(labels, { width: paneWidth(), most: Math.max(...values), format });
  plot.chart.append(...values.map((value, index) => plot.bar(index, value, "")));
  return browsable(plot.chart, name, values.map((value, index) => ({ ...plot.column(index), title: titleOf(value, index) })));
}

/**
 * One column for each depth. A state's shape tells its kind as well as its colour does.
 * @param {StateNode[]} nodes
 * @param {(node: StateNode) => string} titleOf
 * @param {(node: StateNode) => void} choose
 */
function stateGraph(nodes, titleOf, choose) {
  /** @type {number[][]} */
  const layers = [];
  nodes.forEach((node, number) => (layers[node.depth] ??= []).push(number));
  const width = paneWidth();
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
    chart.append(svg("path", { class: `node ${kind}`, d: outline, transform, "vector-effect": "non-scaling-stroke" }));
  });
  const spots = nodes.map((node, number) => {
    const [x, y] = points[number];
    return { x: x - 8, y: y - 8, width: 16, height: 16, title: titleOf(node), choose: () => choose(node) };
  });
  return browsable(chart, "Positions", spots);
}
