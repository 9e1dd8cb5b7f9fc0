// What part of the map is on screen. The map itself is a unit square.

const MARGIN = 56; // Pixels kept free around whatever is fitted.
const ZOOMS = { least: 0.5, most: 400 };
const FLIGHT_MS = 450;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  x = 0.5;
  y = 0.5;
  zoom = 1;
  width = 1;
  height = 1;
  #flight;

  /** `moved` is called after every change, with whether the user steered it. */
  constructor(moved) {
    this.moved = moved;
  }

  /** Pixels to a unit of the map. */
  get scale() {
    return this.zoom * Math.min(this.width, this.height);
  }

  /** Where the map's corner is on screen. */
  get origin() {
    return [this.width / 2 - this.x * this.scale, this.height / 2 - this.y * this.scale];
  }

  pan(right, down) {
    const [x, y] = [this.x - right / this.scale, this.y - down / this.scale];
    this.#jump({ x, y, zoom: this.zoom }, true);
  }

  /** Zoom, keeping in place whatever is at a point of the screen. */
  zoomBy(factor, [left, top] = [this.width / 2, this.height / 2]) {
    const zoom = clamp(this.zoom * factor, ZOOMS.least, ZOOMS.most);
    const shift = (1 - this.zoom / zoom) / this.scale;
    const x = this.x + (left - this.width / 2) * shift;
    this.#jump({ x, y: this.y + (top - this.height / 2) * shift, zoom }, true);
  }

  /** Bring a box of the map into view. */
  fit({ left, top, right, bottom }, { closest, fly }) {
    const room = (pixels) => Math.max(pixels - 2 * MARGIN, pixels * 0.8);
    const scale = Math.min(room(this.width) / (right - left), room(this.height) / (bottom - top));
    const zoom = clamp((this.zoom * scale) / this.scale, ZOOMS.least, closest);
    const goal = { x: (left + right) / 2, y: (top + bottom) / 2, zoom };
    if (fly && !calm.matches) this.#fly(goal);
    else this.#jump(goal);
  }

  /** Where it is, in a few characters. */
  toString() {
    return [this.x, this.y, this.zoom].map((value) => Number(value.toPrecision(4))).join("_");
  }

  /** Go to where `toString` said it was, and return whether the text was such a place. */
  restore(text) {
    const [x, y, zoom] = text.split("_").map(Number);
    if (![x, y, zoom].every(Number.isFinite)) return false;
    this.#jump({ x, y, zoom: clamp(zoom, ZOOMS.least, ZOOMS.most) });
    return true;
  }

  #jump({ x, y, zoom }, steered = false) {
    cancelAnimationFrame(this.#flight);
    Object.assign(this, { x: clamp(x, 0, 1), y: clamp(y, 0, 1), zoom });
    this.moved(steered);
  }

  #fly(goal) {
    const { x, y, zoom } = this;
    const started = performance.now();
    const step = () => {
      const time = Math.min((performance.now() - started) / FLIGHT_MS, 1);
      const mix = (from, to) => from + (to - from) * (1 - (1 - time) ** 3);
      // Mixing the width of the view, not the zoom, moves every point in a straight line.
      this.#jump({ x: mix(x, goal.x), y: mix(y, goal.y), zoom: 1 / mix(1 / zoom, 1 / goal.zoom) });
      if (time < 1) this.#flight = requestAnimationFrame(step);
    };
    step();
  }
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
