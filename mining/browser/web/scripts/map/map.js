// The map of tactics: a canvas of points under a layer of labels.

import { h, replace } from "arcmine/dom.js";
import { Camera, clamp } from "arcmine/map/camera.js";
import { steer } from "arcmine/map/gestures.js";
import { Glow } from "arcmine/map/glow.js";
import { Labels } from "arcmine/map/labels.js";
import { Painter } from "arcmine/map/painter.js";
import { boundsOf, layOut, nearest } from "arcmine/map/points.js";

const REACH = 12; // Pixels within which the pointer finds a point.
const CLOSEST_FIT = 14;
const ZOOM_STEP = 1.6;
const SETTLED_MS = 200;

export class TacticMap {
  #camera = new Camera((steered) => this.#follow(steered));
  #glow = new Glow();
  #ring = h("div.ring", { hidden: true });
  #tip = h("div.card.tip", { hidden: true });
  #points;
  #pointOf;
  #chosen = [];
  #others = [];
  #marked;
  #labels;
  #painter;
  #controls;
  #frame;
  #moved;
  #settling;

  /**
   * `describe` returns a tactic's tooltip, `open` hears which tactic is clicked, and `moved` where
   * the user has taken the map, or nothing once it is fitted again.
   */
  constructor(tactics, { describe, open, moved }) {
    this.#moved = moved;
    const { points, locate } = layOut(tactics);
    const canvas = h("canvas", { tabindex: 0, "data-key": "m", "aria-label": "Map of tactics" });
    this.#points = points;
    this.#pointOf = new Map(points.map((point) => [point.tactic, point]));
    this.#labels = new Labels(locate);
    this.#painter = new Painter(canvas);
    this.#controls = h(
      "div.controls",
      {},
      button("+", "+", "Zoom in", () => this.#camera.zoomBy(ZOOM_STEP)),
      button("−", "-", "Zoom out", () => this.#camera.zoomBy(1 / ZOOM_STEP)),
      button("⌂", "0", "Zoom to fit", () => (this.fit({ fly: true }), moved(null))),
    );
    const surface = h("div.surface", {}, canvas, this.#labels.element);
    const layers = [this.#glow.element, surface, this.#ring, this.#tip, this.#controls];
    this.element = h("div.map", {}, layers);

    const at = (place) => place && nearest(this.#chosen, this.#camera, place, REACH)?.tactic;
    steer(surface, this.#camera, {
      hover: (place) => this.#explain(at(place), place, describe),
      pick: (place) => at(place) && open(at(place)),
    });
    new ResizeObserver(() => this.#redraw()).observe(this.element);
    addEventListener("appearancechange", () => this.#recolor());
  }

  /** Show these tactics in color, and the rest faintly. */
  choose(tactics) {
    const wanted = new Set(tactics);
    [this.#chosen, this.#others] = [[], []];
    for (const point of this.#points) {
      (wanted.has(point.tactic) ? this.#chosen : this.#others).push(point);
    }
    this.#labels.choose(this.#chosen);
    this.#explain();
    this.#recolor();
  }

  /** Bring the chosen tactics into view, or all of them if none is chosen. */
  fit({ fly }) {
    this.#measure();
    const bounds = boundsOf(this.#chosen.length ? this.#chosen : this.#points);
    this.#camera.fit(bounds, { closest: CLOSEST_FIT, fly });
  }

  /** Go to a place that `moved` reported, and return whether it was one. */
  lookAt(place) {
    this.#measure();
    return this.#camera.restore(place);
  }

  /** Draw a ring around one tactic, or around none. */
  mark(tactic) {
    this.#marked = this.#pointOf.get(tactic);
    this.#placeRing();
  }

  #explain(tactic, place, describe) {
    this.mark(tactic);
    this.element.classList.toggle("pointing", Boolean(tactic));
    this.#tip.hidden = !tactic;
    if (!tactic) return;
    replace(this.#tip, describe(tactic));
    const { offsetWidth, offsetHeight } = this.#tip;
    const left = clamp(place[0] - offsetWidth / 2, 8, this.#camera.width - offsetWidth - 8);
    const above = place[1] - offsetHeight - 18;
    this.#tip.style.translate = `${left}px ${above > 0 ? above : place[1] + 22}px`;
  }

  #follow(steered) {
    clearTimeout(this.#settling);
    if (steered) this.#settling = setTimeout(() => this.#moved(`${this.#camera}`), SETTLED_MS);
    this.#redraw();
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width && height) Object.assign(this.#camera, { width, height });
    return width && height;
  }

  #recolor() {
    this.#glow.choose(this.#chosen);
    this.#redraw();
  }

  #redraw() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      if (!this.#measure()) return;
      const { offsetLeft: left, offsetTop: top } = this.#controls;
      this.#glow.place(this.#camera);
      this.#painter.paint(this.#camera, this.#chosen, this.#others);
      this.#labels.place(this.#camera, [{ left, top, right: Infinity, bottom: Infinity }]);
      this.#placeRing();
    });
  }

  #placeRing() {
    const [point, { scale, origin }] = [this.#marked, this.#camera];
    this.#ring.hidden = !point;
    if (!point) return;
    const [left, top] = [point.x * scale + origin[0], point.y * scale + origin[1]];
    this.#ring.style.translate = `${left}px ${top}px`;
  }
}

const button = (text, key, label, onclick) =>
  h("button.icon", { "data-key": key, title: label, "aria-label": label, onclick }, text);
