/** Shows one level's solution, a move at a time or as an animation. */
class Player {
  /**
   * @param {Level} level
   * @param {Play} play
   */
  constructor(level, play) {
    this.level = level;
    this.play = play;
    this.steps = play.steps;
    /** How many moves have been begun, and how many frames of the last one are still to come. */
    this.made = this.waiting = 0;
    this.playing = false;
    /** Changes whenever the user acts, which ends any animation under way. */
    this.turn = 0;
    this.buttons = this.steps.map((step, index) => {
      const button = html("button", { title: `${level.odds ? "Turn" : "Move"} ${index + 1}`, tabindex: -1 }, step.move);
      button.onclick = () => this.jump(index + 1);
      return button;
    });
    /**
     * The one button that Tab stops at.
     * @type {HTMLElement | undefined}
     */
    this.current = undefined;
    byId("moves").replaceChildren(...this.buttons.map((button) => html("li", {}, button)));
    byId("controls").hidden = byId("moves").hidden = this.steps.length === 0;
    this.jump(0);
  }

  /** @param {number} made */
  frameAfter(made, waiting = 0) {
    const frames = made === 0 ? [this.play.start] : this.steps[made - 1].frames;
    return frames[frames.length - 1 - waiting];
  }

  /**
   * @param {Frame} frame
   * @param {(Node | string)[]} words
   * @param {Map<number, number[]>} [shifts]
   */
  show(frame, words, shifts) {
    const board = drawBoard(this.play, frame, `A board of ${this.level.short_name}`, { shifts });
    // The figures on the squares of a race stay readable, and a large board scrolls.
    if (this.play.chance) board.style.minWidth = board.style.minHeight = `${34 * frame.columns}px`;
    byId("stage").replaceChildren(board);
    const parts = [...words, frame.caption ?? ""].filter(Boolean).flatMap((part, index) => (index > 0 ? [" · ", part] : [part]));
    const caption = html("span", {}, ...parts);
    if (caption.textContent !== byId("caption").textContent) byId("caption").replaceChildren(caption);
  }

  /** Shows where play stands, and keeps the move and its piece in sight. */
  refresh() {
    const frame = this.frameAfter(this.made, this.waiting);
    this.show(frame, this.describe());
    const before = this.frameAfter(Math.max(0, this.made - 1));
    const moved = frame.tiles.findIndex((tile, place) => tile !== before.tiles[place] && this.play.tiles[tile].fill);
    const [stage, piece] = [byId("stage"), byId("stage").querySelector(`[data-place="${moved}"]`)];
    if (piece) centre(stage, piece);
    else if (this.made === 0) stage.scrollTo(0, stage.scrollHeight);
    this.markMove();
  }

  markMove() {
    const hasFocus = byId("moves").contains(document.activeElement);
    if (this.current) filled(this.current, { tabindex: -1, "aria-current": "false" }, []);
    this.current = this.buttons[Math.max(0, this.made - 1)];
    if (!this.current) return;
    filled(this.current, { tabindex: 0, "aria-current": String(this.made > 0) }, []);
    if (hasFocus) this.current.focus({ preventScroll: true });
    centre(byId("moves"), this.current);
    if (this.made > 0 && !this.playing) byId("moves").scrollIntoView({ block: "nearest" });
  }

  /** The running score or cost. Within a cascade, only the matches that have been seen count. */
  tally() {
    const done = this.steps.slice(0, this.made - (this.waiting > 0 ? 1 : 0));
    const seen = this.waiting > 0 ? this.steps[this.made - 1].frames.slice(0, -this.waiting) : [];
    /** @type {(items: Partial<Step>[], name: "points" | "cost" | "second_cost") => number} */
    const sum = (items, name) => items.reduce((so, item) => so + (item[name] ?? 0), 0);
    if (this.steps[0]?.points !== undefined) return `Score ${(sum(done, "points") + sum(seen, "points")).toLocaleString("en")}`;
    if (this.level.unit !== "cost") return "";
    return `Cost ${sum(done, "cost")}${this.steps[0]?.second_cost === undefined ? "" : ` (then ${sum(done, "second_cost")})`}`;
  }

  describe() {
    const step = this.steps[this.made - 1];
    const { odds, unit } = this.level;
    const text = step ? `${odds ? "Turn" : "Move"} ${this.made} of ${this.play.moves}: ${[step.move, step.description].filter(Boolean).join(", ")}` : "The start";
    const isOver = step ? step.solved && this.waiting === 0 : this.play.starts_solved;
    const ending = odds ? "The game is over" : unit === "points" ? "Finished" : "Solved";
    return [isOver ? html("b", { class: "good" }, `✔ ${ending}`) : "", text, this.tally()];
  }

  /**
   * Ends any animation under way.
   * @param {boolean} playing Whether another begins.
   */
  stop(playing = false) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    ++this.turn;
  }

  /** @param {number} made */
  jump(made, waiting = 0) {
    this.stop();
    this.made = Math.max(0, Math.min(made, this.steps.length));
    this.waiting = waiting;
    this.refresh();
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
   * Returns false if the user acted meanwhile.
   * @param {Frame} frame
   * @param {Slide[]} slides
   */
  async slide(frame, slides) {
    /**
     * Where each piece has got to, by the place that it started from.
     * @type {Map<number, number[]>}
     */
    const reached = new Map();
    const words = this.describe().slice(1);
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
      if (!(await this.pass(340, (share) => this.show(frame, words, shiftsAt(eased(share)))))) return false;
      shiftsAt(1).forEach((shift, place) => reached.set(place, shift));
    }
    return true;
  }

  /** Shows the next frame, after the slides of a new move. Returns false if the user acted meanwhile. */
  async advance() {
    if (this.waiting > 0) {
      --this.waiting;
    } else {
      const { frames, slides } = this.steps[this.made++];
      this.waiting = frames.length - 1;
      this.markMove();
      const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (!isStill && slides.length > 0 && !(await this.slide(this.frameAfter(this.made - 1), slides))) return false;
    }
    this.refresh();
    return true;
  }

  /**
   * Plays on until this move is over.
   * @param {number} last
   */
  async playTo(last) {
    const isDone = () => this.made >= last && this.waiting === 0;
    this.stop(true);
    byId("moves").scrollIntoView({ block: "nearest" });
    while (!isDone()) {
      if (!(await this.advance())) return;
      if (!isDone() && !(await this.pass(this.steps[this.made - 1].slides.length > 0 ? 220 : 750))) return;
    }
    this.jump(this.made);
  }

  /** Within a paused cascade, a step either way is one picture. */
  step() {
    if (this.waiting > 0 && !this.playing) return this.jump(this.made, this.waiting - 1);
    this.jump(this.made);
    this.playTo(Math.min(this.made + 1, this.steps.length));
  }

  stepBack() {
    const isWithin = this.waiting > 0 && this.waiting + 1 < this.steps[this.made - 1].frames.length;
    if (isWithin) this.jump(this.made, this.waiting + 1);
    else this.jump(this.made - 1);
  }

  toggle() {
    if (this.playing) return this.jump(this.made, this.waiting);
    if (this.made === this.steps.length && this.waiting === 0) this.jump(0);
    this.playTo(this.steps.length);
  }
}
