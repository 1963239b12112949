/** Shows one level's solution, a move at a time or as an animation. */
class Player {
  /** @param {Level} level */
  constructor(level) {
    this.level = level;
    /** How many moves have been made. */
    this.made = 0;
    this.playing = false;
    /** Changes whenever the user acts, which ends any animation under way. */
    this.turn = 0;
    this.buttons = level.steps.map((step, index) => {
      const button = html("button", { title: `Move ${index + 1}` }, step.move);
      button.onclick = () => this.jump(index + 1);
      return button;
    });
    byId("moves").replaceChildren(...this.buttons.map((button) => html("li", {}, button)));
    byId("controls").hidden = level.steps.length === 0;
    this.jump(0);
  }

  /** @param {number} made */
  frameAfter(made) {
    return made === 0 ? this.level.start : this.level.steps[made - 1].frames.at(-1);
  }

  /**
   * @param {Frame | undefined} frame
   * @param {string} text
   * @param {Map<number, number[]>} [shifts]
   */
  show(frame, text, shifts) {
    byId("stage").replaceChildren(...(frame ? [drawBoard(this.level, frame, true, shifts)] : []));
    byId("caption").textContent = [text, frame?.caption].filter(Boolean).join(" · ");
    byId("play").textContent = this.playing ? "Pause" : "Play";
    this.buttons.forEach((button, index) => button.setAttribute("aria-current", String(index + 1 === this.made)));
  }

  describe() {
    const step = this.level.steps[this.made - 1];
    if (!step) return this.level.start ? "The start" : "";
    return `Move ${this.made} of ${this.level.steps.length}: ${step.move}${step.description ? `, ${step.description}` : ""}`;
  }

  stop() {
    this.playing = false;
    ++this.turn;
  }

  /** @param {number} made */
  jump(made) {
    this.stop();
    this.made = Math.max(0, Math.min(made, this.level.steps.length));
    this.show(this.frameAfter(this.made), this.describe());
  }

  /**
   * Calls `draw` with a share that rises to 1. Returns false if the user acted meanwhile.
   * @param {number} milliseconds
   * @param {(share: number) => void} [draw]
   */
  async pass(milliseconds, draw) {
    const [turn, began] = [this.turn, performance.now()];
    for (let share = 0; share < 1; ) {
      await new Promise((resume) => setTimeout(resume, 16));
      if (turn !== this.turn) return false;
      share = Math.min(1, (performance.now() - began) / milliseconds);
      draw?.(share);
    }
    return true;
  }

  /**
   * @param {Frame} frame
   * @param {Slide[]} slides
   */
  async slide(frame, slides) {
    /** Where each piece has got to, by the place that it started from. @type {Map<number, number[]>} */
    const reached = new Map();
    for (let beat = 0; slides.some((slide) => slide[0] === beat); ++beat) {
      const moving = slides.filter((slide) => slide[0] === beat);
      const shiftsAt = (/** @type {number} */ share) => {
        const shifts = new Map(reached);
        for (const [, place, down, right] of moving) {
          const [rows, columns] = reached.get(place) ?? [0, 0];
          shifts.set(place, [rows + down * share, columns + right * share]);
        }
        return shifts;
      };
      const eased = (/** @type {number} */ share) => share * share * (3 - 2 * share);
      if (!(await this.pass(340, (share) => this.show(frame, this.describe(), shiftsAt(eased(share)))))) return;
      shiftsAt(1).forEach((shift, place) => reached.set(place, shift));
    }
  }

  /** Animates the next move. Returns false if there is none, or the user acted meanwhile. */
  async advance() {
    const step = this.level.steps[this.made];
    const before = this.frameAfter(this.made);
    if (!step || !before) return false;
    const turn = this.turn;
    ++this.made;
    this.show(before, this.describe());
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!still) await this.slide(before, step.slides);
    if (turn !== this.turn) return false;
    for (const [index, frame] of step.frames.entries()) {
      if (index > 0 && !(await this.pass(700))) return false;
      this.show(frame, this.describe());
    }
    return true;
  }

  step() {
    this.jump(this.made);
    this.advance();
  }

  async toggle() {
    const pausing = this.playing;
    this.jump(!pausing && this.made === this.level.steps.length ? 0 : this.made);
    if (pausing) return;
    this.playing = true;
    const turn = this.turn;
    while ((await this.advance()) && (await this.pass(this.level.steps[this.made - 1].slides.length ? 220 : 800)));
    if (turn === this.turn) this.jump(this.made);
  }
}
