// A wash of color under each cluster. It is painted once, small, and then only moved and stretched.

import { h } from "arcmine/dom.js";
import { colorOf } from "arcmine/appearance.js";

const SIZE = 320; // Pixels across the picture.
const BLEED = 0.1; // How far the picture reaches past the map, in the map's units.
const RADIUS = 14;
const MAX_SPOTS = 1500;
const DELAY_MS = 250; // So that typing a search does not wait for it.
const GONE_AT_ZOOM = 12; // Stretched further, its pixels would show.

export class Glow {
  element = h("canvas.glow", { width: SIZE, height: SIZE });
  #timer;

  /** Paint the glow of these points, once the choice has stood for a moment. */
  choose(points) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#paint(points), DELAY_MS);
  }

  /** Paint a soft spot under an even sample of the points that are in a cluster. */
  #paint(points) {
    const context = this.element.getContext("2d");
    const clustered = points.filter((point) => point.cluster !== null);
    const stride = Math.ceil(clustered.length / MAX_SPOTS);
    const pixelOf = (at) => ((at + BLEED) / (1 + 2 * BLEED)) * SIZE;
    const spots = new Map();
    context.reset();
    context.globalAlpha = 0.22;
    for (let at = 0; at < clustered.length; at += stride) {
      const { x, y, cluster } = clustered[at];
      if (!spots.has(cluster)) spots.set(cluster, spotOf(context, colorOf(cluster)));
      context.fillStyle = spots.get(cluster);
      context.setTransform(1, 0, 0, 1, pixelOf(x), pixelOf(y));
      context.fillRect(-RADIUS, -RADIUS, 2 * RADIUS, 2 * RADIUS);
    }
  }

  place({ scale, origin, zoom }) {
    const [left, top] = origin.map((at) => at - BLEED * scale);
    const stretch = (scale * (1 + 2 * BLEED)) / SIZE;
    this.element.style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
    this.element.style.opacity = 0.3 * Math.max(0, 1 - zoom / GONE_AT_ZOOM);
  }
}

function spotOf(context, color) {
  const spot = context.createRadialGradient(0, 0, 0, 0, 0, RADIUS);
  [1, 0.8, 0.4, 0.1, 0].forEach((alpha, at) => {
    spot.addColorStop(at / 4, color.replace(")", ` / ${alpha})`));
  });
  return spot;
}
