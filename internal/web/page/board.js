// The editable board, with its keypad and the crop of the selected cell.
import { byId, create, setText } from "./dom.js";
import { cells, columnOf, nameOf, rowOf } from "./puzzle.js";

const boxOf = (cell) => 3 * Math.floor(rowOf(cell) / 3) + Math.floor(columnOf(cell) / 3);
const place = (cell) => `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;
const kindWords = { given: "printed", entry: "your entry", answer: "the answer" };
const steps = { ArrowUp: -9, ArrowDown: 9, ArrowLeft: -1, ArrowRight: 1 };

// The crop shows this much of the neighbours, in cells, in case a digit strays.
const cropMargin = 0.15;

export class Board {
  // onChange is called after an edit, or a move of the selection.
  constructor(onChange) {
    this.onChange = onChange;
    this.elements = cells.map((cell) => create("div", { role: "gridcell", class: "cell", id: nameOf(cell) }));
    for (let row = 0; row < 9; row++) {
      byId("board").appendChild(create("div", { role: "row" })).append(...this.elements.slice(9 * row, 9 * row + 9));
    }
    this.elements.forEach((element, cell) => element.addEventListener("click", () => this.select(cell)));
    for (const digit of [1, 2, 3, 4, 5, 6, 7, 8, 9, 0]) {
      const key = create("button", { id: `key${digit}`, "aria-label": digit || "Empty the cell" }, digit || "⌫");
      key.addEventListener("click", () => this.type(digit));
      byId("keypad").append(key);
    }
    byId("board").addEventListener("keydown", (event) => this.press(event));
    byId("keypad").addEventListener("keydown", (event) => /^\d$/.test(event.key) && this.press(event));
    byId("kind").addEventListener("change", (event) => this.setKind(event.target.value));
    byId("confirm").addEventListener("click", () => this.confirm());
    byId("undo").addEventListener("click", () => this.undo());
  }

  focus() { this.elements[this.puzzle.selected].focus({ preventScroll: true }); }

  select(cell) {
    this.puzzle.selected = (cell + 81) % 81;
    this.onChange();
    if (byId("board").contains(document.activeElement)) this.elements[this.puzzle.selected].focus();
  }

  press(event) {
    const { key } = event;
    const cell = this.puzzle.selected;
    if ((event.ctrlKey || event.metaKey) && key === "z") this.undo();
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (key in steps) this.select(cell + steps[key]);
    else if (key === "Home") this.select(cell - columnOf(cell));
    else if (key === "End") this.select(cell - columnOf(cell) + 8);
    else if (/^[0-9. ]$/.test(key)) this.type(Number(key) || 0);
    else if (key === "Delete") this.type(0, 0);
    else if (key === "Backspace") this.backspace();
    else if (key === "Enter") this.confirm();
    else return;
    event.preventDefault();
  }

  // A puzzle that is being typed in moves on after each cell, as text does.
  isTypingIn() { return !this.puzzle.reading.givens && this.puzzle.kind(this.puzzle.selected) === "given"; }

  type(digit, step = this.isTypingIn() ? 1 : 0) {
    const cell = this.puzzle.selected;
    this.puzzle.set(cell, digit, this.puzzle.kind(cell));
    this.select(Math.min(cell + step, 80));
  }

  backspace() {
    const { puzzle } = this;
    if (this.isTypingIn() && !puzzle.digit(puzzle.selected)) puzzle.selected = Math.max(puzzle.selected - 1, 0);
    this.type(0, 0);
  }

  setKind(kind) {
    const { puzzle } = this;
    puzzle.kindForBlanks = kind;
    if (puzzle.digit(puzzle.selected) || puzzle.kind(puzzle.selected) !== kind) puzzle.set(puzzle.selected, puzzle.digit(puzzle.selected), kind);
    this.onChange();
  }

  confirm() {
    const { puzzle } = this;
    const cell = puzzle.selected;
    if (puzzle.doubtful.has(cell)) puzzle.set(cell, puzzle.digit(cell), puzzle.kind(cell));
    this.select(puzzle.suspects()[0] ?? cell);
    if (puzzle.doubtful.size === 0) this.focus();
  }

  undo() {
    if (this.puzzle.history.length === 0) return;
    this.puzzle.undo();
    this.select(this.puzzle.selected);
  }

  render(puzzle) {
    this.puzzle = puzzle;
    cells.forEach((cell) => this.renderCell(cell));
    byId("board").classList.toggle("unsure", puzzle.verdict?.status !== "solved");
    const marks = new Set(cells.map((cell) => puzzle.mark(cell)));
    for (const item of byId("legend").children) item.hidden = !marks.has(item.dataset.mark);
    byId("legend").hidden = marks.size === 1 && marks.has("");
    this.renderInspector();
  }

  renderCell(cell) {
    const { puzzle } = this;
    const element = this.elements[cell];
    const digit = puzzle.answer(cell) || puzzle.digit(cell);
    const kind = puzzle.answer(cell) ? "answer" : digit ? puzzle.kind(cell) : "";
    const mark = puzzle.mark(cell);
    const hinted = puzzle.hint()?.cells?.includes(nameOf(cell)) ?? false;
    element.textContent = digit || "";
    Object.assign(element.dataset, { kind, mark });
    element.classList.toggle("hinted", hinted);
    element.classList.toggle("peer", !puzzle.hint() && [rowOf, columnOf, boxOf].some((unit) => unit(cell) === unit(puzzle.selected)));
    element.tabIndex = cell === puzzle.selected ? 0 : -1;
    element.setAttribute("aria-selected", cell === puzzle.selected);
    const words = [digit || "empty", kindWords[kind], mark, hinted && "part of the hint"].filter(Boolean);
    element.setAttribute("aria-label", `${place(cell)}: ${words.join(", ")}`);
  }

  renderInspector() {
    const { puzzle } = this;
    const cell = puzzle.selected;
    const { straightened } = puzzle.reading;
    const crop = byId("crop");
    crop.hidden = !straightened;
    if (straightened) {
      const side = 1 + 2 * cropMargin;
      const offset = (index) => `${(100 * (index - cropMargin)) / (9 - side)}%`;
      if (this.cropSource !== straightened) crop.style.backgroundImage = `url("${straightened}")`;
      this.cropSource = straightened;
      crop.style.backgroundSize = `${900 / side}%`;
      crop.style.backgroundPosition = `${offset(columnOf(cell))} ${offset(rowOf(cell))}`;
    }
    setText("cell-note", place(cell) + this.remark(cell));
    byId("kind").querySelector(`[value="${puzzle.kind(cell)}"]`).checked = true;
    byId("confirm").hidden = puzzle.doubtful.size === 0;
    setText("confirm", puzzle.doubtful.has(cell) ? "It’s right" : "Next doubt");
    byId("undo").setAttribute("aria-disabled", puzzle.history.length === 0);
  }

  remark(cell) {
    const { puzzle } = this;
    const spoken = (digit) => digit || "empty";
    if (puzzle.doubtful.has(cell)) return `: is it ${spoken(puzzle.digit(cell))}?`;
    if (puzzle.repaired.has(cell)) return `: it looked ${puzzle.repaired.get(cell) ? "like " : ""}${spoken(puzzle.repaired.get(cell))}, but the rules say ${spoken(puzzle.digit(cell))}.`;
    return "";
  }
}
