// The page's state, and what each control does to it.
import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, copyText, create, saveFile, sentence, setText } from "./dom.js";
import { Picture } from "./picture.js";
import { Puzzle } from "./puzzle.js";
import * as words from "./words.js";

// The server keeps nothing, so the file stays here and is sent whenever it is needed.
let file = null;
let sheet = null; // one page of it: { view, query, puzzles, chosen }
let sheets = new Map(); // by page, so that corrections survive a look at another
let reading = new AbortController();
let solvedPicture = null; // { key, blob, url }

const board = new Board(() => attempt(refresh));
const picture = new Picture(choose);
const puzzle = () => sheet?.puzzles[sheet.chosen];

// attempt runs what the user asked for, and shows its failure.
async function attempt(action, busy = "") {
  setText("error", "");
  if (busy) setText("busy", busy);
  try {
    await action();
  } catch (error) {
    if (error.name === "AbortError") return;
    setText("error", error.message);
  }
  if (busy) setText("busy", "");
}

function stopReading() {
  reading.abort();
  reading = new AbortController();
  setText("busy", "");
}

function read(source, query = {}) {
  stopReading();
  return attempt(async () => {
    const view = await api.view(source, query, reading.signal);
    if (source !== file) sheets = new Map();
    file = source;
    const puzzles = view.results.map((result) => (result.givens ? new Puzzle(result) : null));
    show({ view, query: { ...query, page: view.page }, puzzles, chosen: Math.max(puzzles.findIndex(Boolean), 0) });
  }, "Reading…").then(render);
}

const readText = (text) => read(new Blob([text]));

function typeIn() {
  stopReading();
  file = null;
  show({ view: { results: [{}], page: 1, pages: 1 }, puzzles: [new Puzzle()], chosen: 0 });
}

function show(next) {
  sheet = next;
  const { view } = sheet;
  sheets.set(view.page, sheet);
  picture.show(view);
  const options = (count, label) => Array.from({ length: count }, (_, i) => create("option", {}, label(i)));
  byId("page").replaceChildren(...options(view.pages, (i) => `Page ${i + 1} of ${view.pages}`));
  byId("grid").replaceChildren(...options(view.results.length, (i) => words.pickerLabel(view.results[i], i, view.results.length)));
  if (view.picture && !sheet.puzzles.some(Boolean)) picture.startPlacing();
  choose(sheet.chosen);
  if (puzzle() && document.activeElement !== byId("page")) board.focus();
}

function choose(index) {
  sheet.chosen = index;
  setText("advice", "");
  attempt(refresh);
  if (!puzzle() && !sheet.view.picture) setText("error", sentence(sheet.view.results[index].message));
}

// refresh shows an edit at once, then its verdict, then its picture if that is on show.
async function refresh() {
  const current = puzzle();
  if (current && !current.isJudged()) setText("advice", "");
  render();
  if (!current) return;
  await current.judge();
  render();
  if (current === puzzle() && current.showsAll && current.verdict.solution && sheet.view.picture) {
    await drawSolved();
    render();
  }
}

const pictureKey = () => JSON.stringify(sheet.view.picture ? puzzle().corrections() : puzzle().board());
const hasSolvedPicture = () => solvedPicture?.puzzle === puzzle() && solvedPicture.key === pictureKey();

// drawSolved returns the solved picture, and fetches each state of it only once.
function drawSolved() {
  if (hasSolvedPicture()) return solvedPicture.blob;
  if (solvedPicture?.url) URL.revokeObjectURL(solvedPicture.url);
  const { givens, entries } = puzzle().board();
  const blob = sheet.view.picture
    ? api.drawn(file, { ...sheet.query, grid: sheet.chosen + 1, ...puzzle().corrections() })
    : api.drawn(givens, { entries });
  const drawing = (solvedPicture = { puzzle: puzzle(), key: pictureKey(), blob });
  return blob.then(
    (drawn) => { if (drawing === solvedPicture) drawing.url = URL.createObjectURL(drawn); return drawn; },
    (error) => { drawing.key = null; throw error; },
  );
}

function render() {
  byId("start").hidden = sheet !== null;
  byId("work").hidden = byId("new").hidden = sheet === null;
  if (!sheet) return;
  const { view, chosen } = sheet;
  const current = puzzle();
  const placing = picture.corners !== null;
  setText("name", file?.name ?? "");
  Object.assign(byId("page"), { hidden: view.pages === 1, selectedIndex: view.page - 1 });
  Object.assign(byId("grid"), { hidden: view.results.length === 1 || placing, selectedIndex: chosen });
  byId("pickers").hidden = !file?.name && byId("grid").hidden;
  byId("picture-card").hidden = !view.picture;
  byId("board-card").hidden = byId("help-card").hidden = !current || placing;
  if (view.picture) renderPicture(current, placing);
  if (current) renderPuzzle(current);
}

function renderPicture(current, placing) {
  picture.render(sheet.chosen, current?.selected, current?.showsAll && hasSolvedPicture() ? solvedPicture.url : undefined);
  const missed = current ? "" : sentence(sheet.view.results[sheet.chosen].message) + " ";
  setText("picture-note", placing ? missed + "Drag the four rings onto the corners of the grid." : missed);
  byId("place").hidden = placing;
  byId("read-corners").hidden = !placing;
  byId("cancel-corners").hidden = !placing || !current;
}

function renderPuzzle(current) {
  board.render(current);
  const [tone, text] = words.verdictOn(current);
  byId("verdict").dataset.tone = tone;
  setText("verdict", text);
  setText("hint", current.hintLevel === 1 && current.verdict.reason ? "Show why" : "A hint");
  setText("all", current.showsAll ? "Hide it again" : "Everything");
  const { solution, example } = current.verdict ?? {};
  for (const id of ["check", "hint", "one", "download"]) byId(id).setAttribute("aria-disabled", !solution);
  byId("all").setAttribute("aria-disabled", !solution && !example && !current.showsAll);
}

// onHelp wires a button that needs a solution. action returns what to say.
function onHelp(id, action, busy = "") {
  byId(id).addEventListener("click", () => attempt(async () => {
    const current = puzzle();
    await refresh();
    if (current !== puzzle()) return;
    const ready = byId(id).getAttribute("aria-disabled") === "false";
    const advice = ready ? await action(current) : "That needs a puzzle with exactly one solution. Complete or correct the printed digits first.";
    const caution = ready && advice && current.verdict.status === "uncertain" ? " This holds only if the doubtful cells were read right." : "";
    setText("advice", advice + caution);
    await refresh();
  }, busy));
}

onHelp("check", (current) => {
  Object.assign(current, { checked: true, hintLevel: 0 });
  return words.checkOf(current);
});

onHelp("hint", (current) => {
  current.hintLevel = current.hintLevel === 1 && current.verdict.reason ? 2 : 1;
  return words.hintOf(current);
});

onHelp("one", (current) => {
  current.revealed.add(current.selected);
  return words.answerOf(current, current.selected);
});

onHelp("all", (current) => {
  if (current.showsAll) {
    current.hideAnswers();
    return "";
  }
  Object.assign(current, { showsAll: true, hintLevel: 0 });
  return current.verdict.solution ? "The answer is on the board." : "This is one of several solutions.";
});

onHelp("download", async () => {
  const blob = await drawSolved();
  const name = `${file?.name?.replace(/\.[^.]*$/, "") || "sudoku"}-solved.${blob.type === "image/png" ? "png" : "jpg"}`;
  saveFile(blob, name);
  return `Downloaded as ${name}.`;
}, "Drawing…");

byId("copy").addEventListener("click", async () => {
  const { givens } = puzzle().board();
  setText("advice", (await copyText(givens)) ? "The puzzle is on the clipboard, without its answer." : `The browser would not copy it. Here it is: ${givens}`);
});

byId("place").addEventListener("click", () => {
  picture.startPlacing(sheet.view.results[sheet.chosen].corners);
  render();
  byId("corner0").focus();
});

byId("cancel-corners").addEventListener("click", () => {
  picture.stopPlacing();
  render();
  byId("place").focus();
});

byId("read-corners").addEventListener("click", async () => {
  const { corners } = picture;
  await read(file, { page: sheet.view.page, corners: corners.flat().map((at) => at.toFixed(1)).join(",") });
  // After another miss, the user adjusts the corners and does not start again.
  if (picture.corners) picture.startPlacing(corners);
});

byId("page").addEventListener("change", ({ target }) => {
  const page = target.selectedIndex + 1;
  stopReading();
  if (sheets.has(page)) show(sheets.get(page));
  else read(file, { page });
});

byId("grid").addEventListener("change", ({ target }) => choose(target.selectedIndex));

byId("new").addEventListener("click", () => {
  stopReading();
  file = sheet = null;
  attempt(render);
  byId("choose").focus();
});

byId("type").addEventListener("click", typeIn);

for (const [button, input] of [["choose", "file"], ["take", "camera"]]) {
  byId(button).addEventListener("click", () => byId(input).click());
  byId(input).addEventListener("change", ({ target }) => {
    if (target.files.length) read(target.files[0]);
    target.value = ""; // or choosing the same file again would do nothing
  });
}

byId("text-form").addEventListener("submit", (event) => {
  event.preventDefault();
  readText(byId("text").value);
});

function receive(event, transfer) {
  const text = transfer.getData("text/plain");
  // A spreadsheet offers its cells both as text and as a picture of them.
  const prefersText = text.includes("\t");
  if (transfer.files.length && !prefersText) read(transfer.files[0]);
  else if (text.trim() && event.target !== byId("text")) readText(text);
  else if (event.target === byId("text")) return;
  event.preventDefault();
}

document.addEventListener("paste", (event) => receive(event, event.clipboardData));
document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
document.addEventListener("dragover", (event) => event.preventDefault());
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, () => document.body.classList.toggle("dragging", type === "dragover"));
}
