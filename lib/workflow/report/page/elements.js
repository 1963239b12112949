// Text goes into the page only as text nodes, so nothing from a file is ever markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(name: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (name, attributes = {}, ...children) => filled(document.createElement(name), attributes, children);

/** @type {(name: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (name, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: number) => string} */
const figure = (value) => (Number.isInteger(value) ? String(value) : value.toFixed(1));

/** @type {(share: number) => string} */
const percent = (share) => `${share >= 0.01 ? Number((100 * share).toFixed(1)) : Number((100 * share).toPrecision(2))}%`;

const compareNames = new Intl.Collator("en", { numeric: true }).compare;

const isNarrow = () => matchMedia("(max-width: 44rem)").matches;

/** @type {WeakMap<Element, () => void>} */
const drawings = new WeakMap();
const sightings = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      sightings.unobserve(target);
      drawings.get(target)?.();
    }
  },
  { rootMargin: "600px" },
);

/**
 * Fills an element only when it comes near the screen, which keeps a large report quick.
 * @param {HTMLElement} element
 * @param {() => Node} draw
 */
function drawnOnSight(element, draw) {
  drawings.set(element, () => element.replaceChildren(draw()));
  sightings.observe(element);
  return element;
}

/**
 * Shows the first items in the element `id`. The button `id-more` adds further ones.
 * @template T
 * @param {string} id
 * @param {T[]} items
 * @param {number} first
 * @param {(item: T) => HTMLElement} make
 */
function showPaged(id, items, first, make) {
  const [list, more, batch] = [byId(id), byId(`${id}-more`), 500];
  const extend = (/** @type {number} */ count) => {
    const added = items.slice(list.childElementCount, list.childElementCount + count).map(make);
    list.append(...added);
    const left = items.length - list.childElementCount;
    more.hidden = left === 0;
    more.textContent = left > batch ? `Show ${batch} more of ${left.toLocaleString("en")}` : `Show the other ${left}`;
    return added;
  };
  list.replaceChildren();
  extend(items.length === first + 1 ? items.length : first);
  more.onclick = () => filled(extend(batch)[0], { tabindex: -1 }, []).focus();
}

/**
 * Scrolls a box, and nothing around it, until a part of it is in the middle.
 * @param {Element} box
 * @param {Element} part
 */
function centre(box, part) {
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  box.scrollBy(inner.left - outer.left - (outer.width - inner.width) / 2, inner.top - outer.top - (outer.height - inner.height) / 2);
}

/** @type {(event: KeyboardEvent | MouseEvent) => boolean} */
const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
