// The names on the map. The most important are placed first, and one that would overlap another
// waits for a closer zoom.

import { clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { amended } from "arcmine/routing.js";
import { hueOf } from "arcmine/appearance.js";

const MAX_CLUSTER_LABELS = 60;
const MAX_CAPTIONED_POINTS = 160; // With more than this in view, no point gets its heading.
const LINE_HEIGHT = 14;
const MAX_WIDTH = 250;
const BREAK_FROM = 18; // Characters in a cluster's name.
const PADDING = { across: 6, down: 2 };
const GAP = 4;
const CLEARANCE = 9;

export class Labels {
  element = h("div.labels", {});
  #names = [];
  #labels = new Map();
  #ruler = new OffscreenCanvas(1, 1).getContext("2d");

  /** `locate` turns stored coordinates into the map's. */
  constructor(locate) {
    this.locate = locate;
  }

  /** Name the clusters of these points, the fullest first, each at the point nearest its middle. */
  choose(points) {
    const members = Map.groupBy(points, (point) => point.cluster);
    const nameOf = (cluster) => {
      const middle = this.locate(cluster.x, cluster.y);
      const away = ({ x, y }) => Math.hypot(x - middle.x, y - middle.y);
      const nearer = (one, other) => (away(other) < away(one) ? other : one);
      return { ...members.get(cluster.id).reduce(nearer), cluster };
    };
    this.points = points;
    this.#names = [...clusters.values()]
      .filter(({ id }) => members.has(id))
      .sort((one, other) => members.get(other.id).length - members.get(one.id).length)
      .map(nameOf);
    this.#labels.clear();
    this.element.replaceChildren();
  }

  /** Show the labels that fit, and no others. `reserved` boxes are kept free. */
  place({ scale, origin, width, height }, reserved) {
    const taken = [...reserved];
    const shown = new Set();
    const onScreen = ({ x, y }) => [x * scale + origin[0], y * scale + origin[1]];
    const inView = (point) => {
      const [x, y] = onScreen(point);
      return x > 0 && y > 0 && x < width && y < height;
    };
    const put = (label, left, top) => {
      const box = { left, top, right: left + label.width, bottom: top + label.height };
      const inside = left >= 0 && top >= 0 && box.right <= width && box.bottom <= height;
      if (!inside || taken.some((other) => overlap(box, other))) return false;
      taken.push(box);
      shown.add(label.element);
      label.element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
      return true;
    };

    for (const name of this.#names.filter(inView)) {
      if (shown.size >= MAX_CLUSTER_LABELS) break;
      const [[x, y], label] = [onScreen(name), this.#clusterLabel(name.cluster)];
      const left = Math.max(GAP, Math.min(x - label.width / 2, width - label.width - GAP));
      // Over the middle only as a last resort, since a tight cluster would vanish under its name.
      const tops = [y - label.height - CLEARANCE, y + CLEARANCE, y - label.height / 2];
      tops.some((top) => put(label, left, top));
    }
    for (const point of fewInView(this.points, inView)) {
      const [[x, y], label] = [onScreen(point), this.#caption(point.tactic)];
      if (shown.has(label.element)) continue;
      [x + 3, x - 3 - label.width].some((left) => put(label, left, y - label.height / 2));
    }
    for (const element of [...this.element.children]) shown.delete(element) || element.remove();
    this.element.append(...shown);
  }

  #clusterLabel({ id, key, name }) {
    const href = amended({ cluster: key, at: null });
    return this.#label(id, halved(name), "600 11.5px", () =>
      h("a.label", { href, style: `--hue:${hueOf(id)}` }),
    );
  }

  /** Return the caption that all tactics with this one's heading share. */
  #caption({ heading }) {
    return this.#label(heading, [heading], "400 11px", () => h("span.caption", {}));
  }

  #label(key, lines, size, make) {
    if (!this.#labels.has(key)) {
      const font = (this.#ruler.font = `${size}/${LINE_HEIGHT}px system-ui, sans-serif`);
      const longest = Math.max(...lines.map((line) => this.#ruler.measureText(line).width));
      const width = Math.min(Math.ceil(longest) + 1 + 2 * PADDING.across, MAX_WIDTH);
      const height = lines.length * LINE_HEIGHT + 2 * PADDING.down;
      const padding = `${PADDING.down}px ${PADDING.across}px`;
      const element = make();
      element.append(...lines.map((line) => h("div.clip", {}, line)));
      Object.assign(element.style, { font, padding, width: `${width}px`, height: `${height}px` });
      this.#labels.set(key, { element, width, height });
    }
    return this.#labels.get(key);
  }
}

/** Return a long name as two lines, parted at the space nearest its middle. */
function halved(name) {
  const offCenter = (at) => Math.abs(at - name.length / 2);
  const spaces = [...name.matchAll(/ /g)].map((space) => space.index);
  const [at] = spaces.sort((one, other) => offCenter(one) - offCenter(other));
  return at && name.length >= BREAK_FROM ? [name.slice(0, at), name.slice(at + 1)] : [name];
}

/** Return the points in view, or none if they are too many to caption. */
function fewInView(points, inView) {
  const found = [];
  for (const point of points) {
    if (inView(point) && found.push(point) > MAX_CAPTIONED_POINTS) return [];
  }
  return found;
}

const overlap = (one, other) =>
  one.left < other.right + GAP &&
  other.left < one.right + GAP &&
  one.top < other.bottom + GAP &&
  other.top < one.bottom + GAP;
