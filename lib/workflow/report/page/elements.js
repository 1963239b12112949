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

/**
 * Makes a drawn thing work like a button.
 * @param {SVGElement} element
 * @param {string} title
 * @param {() => void} choose
 */
function choosable(element, title, choose) {
  element.addEventListener("click", choose);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    choose();
  });
  return filled(element, { tabindex: 0, role: "button" }, [svg("title", {}, title)]);
}
