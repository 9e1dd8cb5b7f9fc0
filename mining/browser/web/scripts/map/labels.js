// The names on the map. The most important are placed first, and one that would overlap another
// waits for a closer zoom.

import { clusters } from "arcmine/data.js";
import { h } from "arcmine/dom.js";
import { amended } from "arcmine/routing.js";
import { hueOf } from "arcmine/theme.js";

const MAX_CLUSTER_LABELS = 60;
const MAX_CAPTIONED_POINTS = 160; // With more than this in view, no point gets its heading.
const HEIGHT = 20;
const MAX_WIDTH = 250;
const PADDING = 6;
const GAP = 4;

export class Labels {
  element = h("div.labels", {});
  #names = [];
  #labels = new Map();
  #ruler = new OffscreenCanvas(1, 1).getContext("2d");

  /** `locate` turns stored coordinates into the map's. */
  constructor(locate) {
    this.locate = locate;
  }

  /** Name the clusters of these points, those with the most points first. */
  choose(points) {
    const counts = new Map();
    for (const { cluster } of points) counts.set(cluster, (counts.get(cluster) ?? 0) + 1);
    this.points = points;
    this.#names = [...clusters.values()]
      .filter(({ id }) => counts.has(id))
      .sort((one, other) => counts.get(other.id) - counts.get(one.id))
      .map((cluster) => ({ cluster, ...this.locate(cluster.x, cluster.y) }));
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
      const box = { left, top, right: left + label.width, bottom: top + HEIGHT };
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
      put(label, left, y - HEIGHT - 8) || put(label, left, y + 8);
    }
    for (const point of fewInView(this.points, inView)) {
      const [[x, y], label] = [onScreen(point), this.#caption(point.tactic)];
      if (!shown.has(label.element)) put(label, x + 3, y - HEIGHT / 2);
    }
    for (const element of [...this.element.children]) shown.delete(element) || element.remove();
    this.element.append(...shown);
  }

  #clusterLabel({ id, name }) {
    return this.#label(id, name, "600 12px", () =>
      h("a.label", { href: amended({ cluster: id }), style: `--hue:${hueOf(id)}`, tabindex: -1 }),
    );
  }

  /** Return the caption that all tactics with this one's heading share. */
  #caption({ heading }) {
    return this.#label(heading, heading, "400 11px", () => h("span.caption", {}));
  }

  #label(key, text, size, make) {
    if (!this.#labels.has(key)) {
      const font = (this.#ruler.font = `${size} system-ui, sans-serif`);
      const length = Math.ceil(this.#ruler.measureText(text).width) + 1;
      const width = Math.min(length + 2 * PADDING, MAX_WIDTH);
      const element = make();
      element.append(text);
      Object.assign(element.style, { font, lineHeight: `${HEIGHT}px`, width: `${width}px` });
      this.#labels.set(key, { element, width });
    }
    return this.#labels.get(key);
  }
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
