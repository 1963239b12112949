// Uses reports as a reader would, in a headless browser. Usage: node run.js PROGRAM [--firefox]

const { Session } = require("./session.js");

// Later parts use the files that earlier ones have written.
const parts = [require("./findings.js"), require("./links.js"), require("./puzzles.js"), require("./access.js")];

Session.run(async (session) => {
  for (const part of parts) await part(session);
}).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
