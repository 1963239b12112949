// axe-core's rules, on the reports that the other tests have written.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");

const pages = ["faulty.html", "faulty.html#level=noted", "faulty.html#level=lost", "examples.html#level=two_fronts", "duel.html"];

/** @param {import("./session.js").Session} session */
module.exports = async (session) => {
  for (const scheme of ["light", "dark"]) {
    const skip = session.isFirefox && scheme === "dark" && "Puppeteer cannot choose Firefox's colour scheme";
    await test(`axe-core finds no fault in ${scheme}`, { skip }, async () => {
      for (const [name, width] of pages.flatMap((each) => /** @type {const} */ ([[each, 1280], [each, 390]]))) {
        await session.visit(`${pathToFileURL(session.folder)}/${name}`, async (page) => {
          if (!session.isFirefox) await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
          await page.evaluate(axe.source);
          /** @type {{ violations: { id: string, nodes: { html: string }[] }[], passes: unknown[] }} */
          const { violations, passes } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
          assert.deepEqual(violations.map(({ id, nodes }) => `${name} at ${width}: ${id}: ${nodes[0].html}`), []);
          assert.ok(passes.length > 10);
        }, width);
      }
    });
  }
};
