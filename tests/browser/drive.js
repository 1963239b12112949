// Uses a report as a reader would. run.sh adds it to the page, and reads the outcome in the title.

(async () => {
  const faults = [];
  const expect = (holds, what) => holds || faults.push(what);
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const rows = () => [...document.querySelectorAll("#rows tr")];
  const column = (number) => rows().map((row) => row.cells[number].textContent);
  const stage = () => document.querySelector("#stage").innerHTML;
  const caption = () => document.querySelector("#caption").textContent;
  const type = (text) => {
    document.querySelector("#search").value = text;
    document.querySelector("#search").dispatchEvent(new Event("input"));
  };
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));

  for (const puzzle of puzzles) expect(report.levels.some((level) => level.puzzle === puzzle), `no ${puzzle} level`);
  expect(!document.querySelector("img") && column(1).some((name) => name.includes("<img")), "a name became markup");
  expect(document.querySelectorAll("#packs .bar").length > 0, "no chart of a pack");

  let graphs = 0;
  for (const [index, level] of report.levels.entries()) {
    const check = (holds, what) => expect(holds, `${level.name}: ${what}`);
    rows()[index].click();
    check(document.querySelectorAll("#stage text, #stage [shape-rendering]").length > 1, "the board has no labels or sprites");
    if (level.steps.length > 0) {
      press("Home");
      const start = stage();
      press("End");
      const end = stage();
      check(end !== start && caption().includes(`of ${level.steps.length}`), "End does not reach the end");
      document.querySelector("#first").click();
      press("ArrowRight");
      await pause(170);
      const midway = stage();
      await pause(20000);
      check(caption().startsWith("Move 1 of"), "one step is not one move");
      check(level.steps[0].slides.length === 0 || (midway !== start && midway !== stage()), "nothing slides");
      press("ArrowLeft");
      check(stage() === start, "a step back does not undo it");
      press(" ");
      document.querySelector("#play").click();
      const paused = stage();
      await pause(3000);
      check(stage() === paused, "Pause does not pause");
      press(" ");
      while (document.querySelector("#play").textContent === "Pause") await pause(500);
      check(stage() === end, "Play does not end at the goal");
    }
    const node = document.querySelector("#space .node.solved");
    node?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    graphs += node ? 1 : 0;
    check(!node || caption().includes("solved"), "choosing a state does not show it");
    document.querySelector("#close").click();
  }
  expect(graphs > 0, "no state graph was drawn");

  document.querySelectorAll("#headings button")[3].click();
  const best = column(4).map(Number);
  expect(best.every((value, index) => index === 0 || value >= best[index - 1]), "the table does not sort");
  type("TUGBOATS dice");
  expect(rows().length === 1, "the table does not filter");
  document.title = faults.length === 0 ? `passed: ${report.levels.length} levels` : `failed: ${faults.join("; ")}`;
})().catch((error) => (document.title = `failed: ${error}`));
