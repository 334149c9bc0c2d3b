// What the page says about a puzzle.
import { plural, sentence } from "./dom.js";
import { nameOf } from "./puzzle.js";

// The least that a puzzle with one solution can have.
const fewestGivens = 17;

// verdictOn returns a tone and a sentence. It gives nothing of the answer away.
export function verdictOn(puzzle) {
  const { verdict } = puzzle;
  const givens = puzzle.givens.filter(Boolean).length;
  const doubts = puzzle.doubtful.size;
  const compare = `Compare ${doubts === 1 ? "the doubtful cell" : `the ${doubts} doubtful cells`} with the picture.`;
  switch (verdict?.status) {
    case undefined:
      return ["", "Solving…"];
    case "solved":
    case "uncertain":
      return doubts ? ["warn", compare] : ["good", `One solution. Difficulty: ${verdict.difficulty}.`];
    case "filled":
      return doubts ? ["warn", compare] : ["good", "The grid is full, and correct."];
    case "many_solutions":
      if (givens === 0) return ["", "Type the printed digits, row by row."];
      if (givens < fewestGivens) return ["", `${plural(givens, "digit")} so far; a puzzle has at least ${fewestGivens}.`];
      return ["warn", "Several solutions: is a digit missing?"];
    default:
      return ["bad", verdict.conflicts ? "No solution: the marked digits clash." : "No solution: a printed digit is wrong."];
  }
}

export const checkOf = (puzzle) =>
  puzzle.verdict.entries ? puzzle.verdict.check : "You have no entries yet. Pick an empty cell, choose “Mine” and type a digit.";

export function answerOf(puzzle, cell) {
  const digit = puzzle.verdict.solution[cell];
  if (puzzle.givens[cell]) return "That digit is printed. Pick an empty cell first.";
  return puzzle.entries[cell] === Number(digit) ? `Your ${digit} in ${nameOf(cell)} is right.` : `${nameOf(cell)} is ${digit}.`;
}

export const hintOf = (puzzle) => sentence(puzzle.hint()?.text ?? "there is nothing left to do");

export function pickerLabel(reading, index, count) {
  const remark = { uncertain: "doubtful", no_solution: "no solution", many_solutions: "several solutions", filled: "filled", error: "unreadable" }[reading.status];
  return `Puzzle ${index + 1} of ${count}${remark ? ` (${remark})` : ""}`;
}
