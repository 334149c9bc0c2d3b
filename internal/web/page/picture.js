// The picture, with the grids that were found in it or the corners that the user is placing.
import { byId, create } from "./dom.js";
import { columnOf, rowOf } from "./puzzle.js";

const cornerNames = ["Top left", "Top right", "Bottom right", "Bottom left"];
const nudges = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const range = (n) => [...Array(n).keys()];

function polygon(points, className = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  element.setAttribute("points", points.join(" "));
  element.setAttribute("class", className);
  return element;
}

const border = (mesh) => [
  ...range(9).map((i) => mesh[0][i]), ...range(9).map((i) => mesh[i][9]),
  ...range(9).map((i) => mesh[9][9 - i]), ...range(9).map((i) => mesh[9 - i][0]),
];

export class Picture {
  // onPick is called with the index of a grid that the user points at.
  constructor(onPick) {
    this.onPick = onPick;
    this.corners = null; // while they are being placed
  }

  // show takes an answer of /v1/view. Its places are in the file's own units.
  show(view) {
    this.view = view;
    this.corners = null;
    if (!view.picture) return;
    byId("frame").style.setProperty("--aspect", view.width / view.height);
    byId("outlines").setAttribute("viewBox", `0 0 ${view.width} ${view.height}`);
    this.showNumbers();
  }

  showNumbers() {
    const { results } = this.view;
    byId("pins").replaceChildren(...results.flatMap(({ mesh }, index) => {
      if (!mesh || results.length === 1) return [];
      const pin = create("button", { class: "pin number", "aria-label": `Puzzle ${index + 1}`, "data-index": index }, index + 1);
      pin.addEventListener("click", () => this.onPick(index));
      this.put(pin, mesh[0][0]);
      return [pin];
    }));
  }

  put(pin, [x, y]) {
    pin.style.left = `${(100 * x) / this.view.width}%`;
    pin.style.top = `${(100 * y) / this.view.height}%`;
  }

  // render outlines the chosen grid and its selected cell. solved is the address of the solved picture, if that is wanted.
  render(chosen, cell, solved) {
    const image = byId("picture");
    const source = (!this.corners && solved) || this.view.picture;
    if (image.getAttribute("src") !== source) image.src = source;
    image.alt = source === solved ? "Your picture, with the answer drawn in" : "Your picture";
    byId("picture-card").classList.toggle("placing", this.corners !== null);
    if (this.corners) return;
    byId("outlines").replaceChildren(...this.view.results.flatMap(({ mesh }, index) => {
      if (!mesh) return [];
      const outline = polygon(border(mesh), index === chosen ? "" : "other");
      outline.addEventListener("click", () => this.onPick(index));
      if (index !== chosen) return [outline];
      const [row, column] = [rowOf(cell), columnOf(cell)];
      return [outline, polygon([mesh[row][column], mesh[row][column + 1], mesh[row + 1][column + 1], mesh[row + 1][column]], "here")];
    }));
    for (const pin of byId("pins").children) pin.setAttribute("aria-pressed", Number(pin.dataset.index) === chosen);
  }

  // startPlacing begins from a grid's corners, or from a square in the middle.
  startPlacing(corners) {
    const { width, height } = this.view;
    const half = 0.35 * Math.min(width, height);
    this.corners = structuredClone(corners) ?? [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => [width / 2 + x * half, height / 2 + y * half]);
    byId("pins").replaceChildren(...range(4).map((index) => this.cornerPin(index)));
    range(4).forEach((index) => this.moveCorner(index, ...this.corners[index]));
  }

  stopPlacing() {
    this.corners = null;
    this.showNumbers();
  }

  cornerPin(index) {
    const pin = create("button", { class: "pin corner", id: `corner${index}`, "aria-label": `${cornerNames[index]} corner; the arrow keys move it` });
    const unitsPerPixel = () => this.view.width / byId("frame").getBoundingClientRect().width;
    // The pin keeps its distance from the pointer, so that a finger need not hide the spot.
    let grip;
    pin.addEventListener("pointerdown", (event) => {
      pin.setPointerCapture(event.pointerId);
      grip = { x: event.pageX, y: event.pageY, from: this.corners[index] };
    });
    pin.addEventListener("pointermove", (event) => {
      if (!pin.hasPointerCapture(event.pointerId)) return;
      const scale = unitsPerPixel();
      this.moveCorner(index, grip.from[0] + (event.pageX - grip.x) * scale, grip.from[1] + (event.pageY - grip.y) * scale);
    });
    pin.addEventListener("keydown", (event) => {
      if (!(event.key in nudges)) return;
      event.preventDefault();
      const step = (event.shiftKey ? 20 : 2) * unitsPerPixel();
      this.moveCorner(index, ...this.corners[index].map((at, axis) => at + step * nudges[event.key][axis]));
    });
    return pin;
  }

  moveCorner(index, x, y) {
    const within = (at, size) => Math.min(Math.max(at, 0), size);
    this.corners[index] = [within(x, this.view.width), within(y, this.view.height)];
    this.put(byId(`corner${index}`), this.corners[index]);
    byId("outlines").replaceChildren(polygon(this.corners));
  }
}
