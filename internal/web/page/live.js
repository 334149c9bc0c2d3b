// The live view: a dialog that shows the camera, with the server's marks on each puzzle.
import { Feed } from "./live_feed.js";
import { cutOut, paint, puzzleAt } from "./live_paint.js";
/** @import {Sight} from "./live_feed.js" */

const shows = { answer: "Answer", check: "Check", hint: "Hint" };
const showKeys = new Map([["a", "answer"], ["c", "check"], ["n", "hint"]]);
const storageKey = "sudokulens-show";

// Times are in milliseconds. A picture with marks gives way to the camera's own after
// staleAfter, and a tap, which shakes the phone, takes the sharpest of the last lookBack.
const staleAfter = 1000, lookBack = 700;

/** Without a camera the dialog says why and offers a photo, so only the dialog itself is needed. */
export const canWatch = () => "HTMLDialogElement" in window;

/**
 * Shows the camera until a puzzle is tapped.
 * @returns {Promise<File | null>} that puzzle, or a photo that was taken instead; null if the view was closed
 */
export const watch = () => new Promise((resolve) => new Viewer(resolve).start());

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function create(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {unknown} error */
function cameraTrouble(error) {
  if (!navigator.mediaDevices) return "A browser lends its camera only over HTTPS: start the server with --tls.";
  switch (error instanceof Error && error.name) {
    case "NotAllowedError":
      return "The camera was refused. You can allow it in the browser’s settings for this page.";
    case "NotFoundError":
      return "No camera was found.";
    default:
      return "The camera does not start. Another program may be using it.";
  }
}

/** Whoever hid the answer once does not want it next time. A browser may forbid storage. */
const lastShow = {
  get() {
    try {
      return Object.keys(shows).find((show) => show === localStorage.getItem(storageKey)) ?? "answer";
    } catch {
      return "answer";
    }
  },
  /** @param {string} show */
  set(show) {
    try {
      localStorage.setItem(storageKey, show);
    } catch {
      // It lasts for this view.
    }
  },
};

class Viewer {
  show = lastShow.get();
  /** @type {Feed | undefined} */
  feed;
  /** @type {Sight[]} the newest last */
  sights = [];
  staleTimer = 0;

  video = create("video", { muted: true, playsInline: true, autoplay: true });
  canvas = create("canvas", { id: "live-marks", hidden: true });
  status = create("p", { id: "live-status", role: "status" });
  switches = Object.entries(shows).map(([show, label]) => create("button", { id: `live-${show}`, value: show, onclick: () => this.choose(show) }, label));
  picker = create("input", { id: "live-file", type: "file", accept: "image/*", hidden: true, onchange: () => this.finish(this.picker.files?.[0] ?? null) });
  controls = create("div", { className: "buttons" },
    create("div", { className: "switch", role: "group", ariaLabel: "What to show" }, ...this.switches),
    create("button", { id: "live-freeze", className: "primary", onclick: () => this.freeze() }, "Freeze"));
  photo = create("button", { id: "live-photo", className: "primary", onclick: () => this.picker.click() }, "Take a photo");
  fallback = create("div", { className: "buttons" }, this.photo, create("button", { id: "live-again", onclick: () => this.start() }, "Try again"));
  stage = create("div", { id: "live-stage", onclick: (event) => this.freeze(event) }, this.video, this.canvas);
  dialog = create("dialog", { id: "live-view", ariaLabel: "Live camera", onclose: () => this.finish(null), onkeydown: (event) => this.press(event) },
    this.stage,
    create("div", { className: "live-panel" }, this.status, this.controls, this.fallback, this.picker),
    create("button", { id: "live-close", onclick: () => this.finish(null) }, "Close"));

  /** @param {(file: File | null) => void} resolve */
  constructor(resolve) {
    this.resolve = resolve;
    this.picker.setAttribute("capture", "environment");
    this.choose(this.show);
    document.body.append(this.dialog);
    this.dialog.showModal();
  }

  async start() {
    this.offer(this.controls, "Starting the camera…");
    this.switches.find((button) => button.value === this.show)?.focus();
    // The server starts its reader while the browser asks for the camera.
    const feed = new Feed(this.show, (sight) => this.see(sight), (reason) => this.fail(reason));
    this.feed = feed;
    try {
      const camera = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment", width: 1280, height: 720 } });
      feed.film(camera, this.video);
    } catch (error) {
      if (this.feed === feed) this.fail(cameraTrouble(error));
    }
  }

  stop() {
    this.feed?.close();
    this.feed = undefined;
    this.sights = [];
    this.canvas.hidden = true;
  }

  /** @param {string} reason */
  fail(reason) {
    this.stop();
    this.offer(this.fallback, `${reason} A photo works too.`);
    this.photo.focus();
  }

  /** @param {File | null} file */
  finish(file) {
    this.stop();
    this.dialog.close();
    this.dialog.remove();
    this.resolve(file);
  }

  /** @type {(buttons: HTMLElement, text: string) => void} */
  offer(buttons, text) {
    for (const group of [this.controls, this.fallback]) group.hidden = group !== buttons;
    this.stage.hidden = buttons === this.fallback;
    this.say(text);
  }

  /** Equal text is left alone, or a screen reader would repeat it. @param {string} text */
  say(text) {
    if (this.status.textContent !== text) this.status.textContent = text;
  }

  /** @param {string} show */
  choose(show) {
    if (show !== this.show) lastShow.set(show);
    this.show = show;
    this.canvas.hidden = true;
    this.feed?.ask(show);
    for (const button of this.switches) button.ariaPressed = String(button.value === show);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const show = showKeys.get(event.key.toLowerCase());
    if (show && !event.ctrlKey && !event.metaKey && !event.altKey) this.choose(show);
  }

  /** The marks are drawn with the very frame that they were found in, so they cannot slip. @param {Sight} sight */
  see(sight) {
    if (sight.show !== this.show) return;
    this.sights = [...this.sights.filter((earlier) => sight.time - earlier.time < lookBack), sight];
    this.say(sight.status);
    this.canvas.hidden = sight.puzzles.length === 0;
    if (!this.canvas.hidden) paint(this.canvas, sight);
    clearTimeout(this.staleTimer);
    this.staleTimer = setTimeout(() => { this.canvas.hidden = true; }, staleAfter);
  }

  /** Takes the puzzle nearest to a tap, or to the middle; without any, the whole picture. @param {MouseEvent} [tap] */
  async freeze(tap) {
    let best = this.sights.findLast((sight) => sight.puzzles.length > 0) ?? this.sights.at(-1);
    if (!best) return;
    let puzzle = puzzleAt(best, this.stage, tap);
    for (const sight of this.sights) {
      const same = sight.puzzles.filter(({ key }) => key === puzzle?.key);
      if (puzzle && same.length === 1 && same[0].sharpness > puzzle.sharpness) [best, puzzle] = [sight, same[0]];
    }
    this.stop();
    const jpeg = puzzle && best.puzzles.length > 1 ? await cutOut(best.jpeg, puzzle) : best.jpeg;
    this.finish(new File([jpeg], "camera.jpg", { type: jpeg.type }));
  }
}
