// One puzzle: what was read, what the user has made of it, and what has been revealed.
import * as api from "./api.js";

export const cells = [...Array(81).keys()];
export const rowOf = (cell) => Math.floor(cell / 9);
export const columnOf = (cell) => cell % 9;
export const nameOf = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;
export const cellOf = (name) => (name[1] - 1) * 9 + (name[3] - 1);

const digitsOf = (text = "") => cells.map((cell) => Number(text[cell]) || 0);
const textOf = (digits) => digits.map((digit) => digit || ".").join("");

export class Puzzle {
  // reading is a result of /v1/view; without one the board starts empty.
  constructor(reading = {}) {
    this.reading = reading;
    this.givens = digitsOf(reading.givens);
    this.entries = digitsOf(reading.entries);
    this.inked = cells.map((cell) => this.digit(cell) > 0);
    this.doubtful = new Set(reading.doubtful?.map(cellOf));
    this.repaired = new Map(reading.repairs?.map((repair) => [cellOf(repair.cell), repair.read]));
    this.history = [];
    this.selected = this.suspects()[0] ?? cells.find((cell) => !this.digit(cell)) ?? 0;
    // Digits added to a puzzle that is complete are most likely the player's own.
    this.kindForBlanks = reading.status === "solved" ? "entry" : "given";
    this.verdict = null; // the server's word on the board, or on an earlier state of it
    this.hideAnswers();
  }

  hideAnswers() {
    this.revealed = new Set();
    this.showsAll = false;
    this.checked = false;
    this.hintLevel = 0;
  }

  digit(cell) { return this.givens[cell] || this.entries[cell]; }

  kind(cell) {
    if (this.givens[cell]) return "given";
    if (this.entries[cell]) return "entry";
    return this.doubtful.has(cell) || this.repaired.has(cell) ? "given" : this.kindForBlanks;
  }

  suspects() { return [...this.doubtful].sort((a, b) => a - b); }

  // set also takes the user's word for the cell, so its doubt ends.
  set(cell, digit, kind) {
    this.history.push(structuredClone({
      givens: this.givens, entries: this.entries, doubtful: this.doubtful, repaired: this.repaired, selected: cell,
    }));
    this.givens[cell] = kind === "given" ? digit : 0;
    this.entries[cell] = kind === "given" ? 0 : digit;
    this.doubtful.delete(cell);
    this.repaired.delete(cell);
    this.changed();
  }

  undo() {
    Object.assign(this, this.history.pop());
    this.changed();
  }

  // Without this, a check would go on to grade every digit that is tried.
  changed() {
    this.checked = false;
    this.hintLevel = 0;
  }

  board() {
    return { givens: textOf(this.givens), entries: textOf(this.entries), doubtful: this.suspects().map(nameOf), status: this.reading.status };
  }

  // judge brings the verdict up to date. An answer that the user has overtaken is dropped.
  async judge() {
    while (!this.isJudged()) {
      const board = this.board();
      const verdict = await api.judge(board);
      if (JSON.stringify(board) === JSON.stringify(this.board())) this.verdict = { ...verdict, of: JSON.stringify(board) };
    }
  }

  isJudged() { return this.verdict?.of === JSON.stringify(this.board()); }

  // answer returns what the user has asked to see in a cell, or 0.
  answer(cell) {
    const grid = this.verdict?.solution ?? (this.showsAll ? this.verdict?.example : undefined);
    const wanted = this.showsAll || this.revealed.has(cell);
    return grid && wanted && !this.givens[cell] && this.entries[cell] !== Number(grid[cell]) ? Number(grid[cell]) : 0;
  }

  hint() { return [undefined, this.verdict?.hint, this.verdict?.reason][this.hintLevel]; }

  mark(cell) {
    const names = (list) => list?.includes(nameOf(cell));
    if (names(this.verdict?.conflicts)) return "clash";
    if (this.doubtful.has(cell)) return "doubtful";
    const graded = this.checked || this.showsAll || this.revealed.has(cell);
    if (graded && names(this.verdict?.mistakes)) return "mistake";
    return this.repaired.has(cell) ? "repaired" : "";
  }

  // corrections returns the query that puts this board in the place of the server's reading.
  corrections() {
    // An entry that is not on the paper must not keep the answer out of its cell.
    const { givens, doubtful } = this.board();
    return { givens, doubtful, entries: textOf(this.entries.map((digit, cell) => (this.inked[cell] ? digit : 0))) };
  }
}
