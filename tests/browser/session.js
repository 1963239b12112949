// A folder of games, the program, and a browser that opens its reports from files.

const { spawnSync } = require("node:child_process");
const files = require("node:fs");
const { tmpdir } = require("node:os");
const paths = require("node:path");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

/** @param {string[]} names */
function installed(...names) {
  const folders = (process.env.PATH ?? "").split(paths.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => paths.join(folder, name))).find(files.existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}

/**
 * Neither browser can look up a host.
 * @param {boolean} isFirefox
 */
function launch(isFirefox) {
  if (isFirefox) {
    const extraPrefsFirefox = { "network.dns.disabled": true };
    return puppeteer.launch({ browser: "firefox", executablePath: installed("firefox-esr", "firefox"), extraPrefsFirefox });
  }
  // The sandbox cannot start as root.
  const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return puppeteer.launch({ executablePath: installed("chromium"), pipe: true, args });
}

class Session {
  /**
   * The command line is PROGRAM [--firefox].
   * @param {(session: Session) => Promise<void>} work
   */
  static async run(work) {
    const isFirefox = process.argv.includes("--firefox");
    const session = new Session(paths.resolve(process.argv[2]), await launch(isFirefox), isFirefox);
    try {
      await work(session);
    } finally {
      await session.browser.close();
      files.rmSync(session.folder, { recursive: true });
    }
  }

  /**
   * @param {string} program
   * @param {{ newPage(): Promise<Page>, close(): Promise<void> }} browser
   * @param {boolean} isFirefox
   */
  constructor(program, browser, isFirefox) {
    this.program = program;
    this.browser = browser;
    this.isFirefox = isFirefox;
    /** @type {string} */
    this.folder = files.mkdtempSync(paths.join(tmpdir(), "parproof-browser-"));
  }

  /** @param {Record<string, string | Uint8Array>} contents By path. */
  write(contents) {
    for (const [path, content] of Object.entries(contents)) {
      files.mkdirSync(paths.dirname(paths.join(this.folder, path)), { recursive: true });
      files.writeFileSync(paths.join(this.folder, path), content);
    }
  }

  /** @param {string} path */
  remove(path) {
    files.rmSync(paths.join(this.folder, path));
  }

  /**
   * @param {string[]} words
   * @returns {string}
   */
  parproof(...words) {
    const { stdout, stderr, status } = spawnSync(this.program, words, { cwd: this.folder, encoding: "utf8", maxBuffer: 1 << 28 });
    if (!stdout || status === null || status > 3) throw new Error(`parproof ${words.join(" ")}: ${stderr}`);
    return stdout;
  }

  /**
   * @param {string[]} words
   * @returns {any[]}
   */
  objects(...words) {
    return this.parproof(...words, "--json").trim().split("\n").map((line) => JSON.parse(line));
  }

  /**
   * Writes a report, and returns its address.
   * @param {string} name
   * @param {string[]} words
   * @returns {string}
   */
  report(name, ...words) {
    this.parproof("report", ...words, "--output", `${name}.html`);
    return pathToFileURL(paths.join(this.folder, `${name}.html`)).href;
  }

  /**
   * Uses a page in a new tab, and fails if its script does.
   * @param {string} address
   * @param {(page: Page) => Promise<void>} use
   */
  async visit(address, use, width = 1280) {
    const page = await this.browser.newPage();
    /** @type {Error[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    try {
      await page.setViewport({ width, height: 844 });
      await page.goto(address);
      await use(page);
    } finally {
      await page.close();
    }
    if (errors.length > 0) throw errors[0];
  }
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.evaluate((each) => [...document.querySelectorAll(each)].map((element) => element.textContent ?? ""), selector);

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = async (page, selector) => (await texts(page, selector)).join("\n");

/** @param {Page} page */
const rows = (page) => page.evaluate(() => [...document.querySelectorAll("#rows tr")].map((row) => row.getAttribute("data-level")));

/** @param {Page} page */
const openName = (page) => text(page, "#detail[open] #name");

/**
 * Goes through the history, and waits until the page has heard of it.
 * @type {(page: Page, steps: number) => Promise<unknown>}
 */
const travel = (page, steps) =>
  page.evaluate((count) => new Promise((done) => (addEventListener("popstate", () => setTimeout(done), { once: true }), history.go(count))), steps);

/**
 * Opens a level by its row.
 * @type {(page: Page, name: string) => Promise<void>}
 */
const choose = (page, name) =>
  page.evaluate((each) => /** @type {HTMLElement} */ ([...document.querySelectorAll("#rows tr")].find((row) => row.getAttribute("data-level")?.endsWith(each))).click(), name);

module.exports = { Session, choose, openName, rows, text, texts, travel };
