// Painting the points. They are stamped straight into pixels, since asking a canvas for tens of
// thousands of circles takes longer than a frame.

import { clamp } from "arcmine/map/camera.js";
import { colorOf, isDark } from "arcmine/appearance.js";

const MAX_DENSITY = 2; // Canvas pixels to a CSS pixel.
const OPACITY = { chosen: 0.88, other: 0.28 };

export class Painter {
  #context;
  #image;
  #inks = new Map();

  constructor(canvas) {
    this.#context = canvas.getContext("2d");
  }

  /** Paint the chosen points in their clusters' colors, over the others in faint grey. */
  paint(camera, chosen, others) {
    const density = Math.min(devicePixelRatio, MAX_DENSITY);
    this.#clear(Math.ceil(camera.width * density), Math.ceil(camera.height * density));
    const radius = density * radiusFor(chosen.length + others.length, camera.scale);
    const view = { scale: camera.scale * density, origin: camera.origin.map((at) => at * density) };
    const grey = this.#ink(null);
    this.#stamp(others, view, radius * 0.8, OPACITY.other, () => grey);
    this.#stamp(chosen, view, radius, OPACITY.chosen, (cluster) => this.#ink(cluster));
    this.#context.putImageData(this.#image, 0, 0);
  }

  #clear(width, height) {
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(this.#context.canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    this.#image.data.fill(0);
  }

  #stamp(points, { scale, origin: [left, top] }, radius, opacity, inkOf) {
    const { width, height, data } = this.#image;
    const { offsets, covers, reach } = disc(radius, opacity, width);
    let [cluster, red, green, blue] = [];
    // Backwards, so that the tactics in no cluster, which come last, lie underneath.
    for (let index = points.length - 1; index >= 0; index--) {
      const point = points[index];
      const x = Math.round(point.x * scale + left);
      const y = Math.round(point.y * scale + top);
      if (x < reach || y < reach || x >= width - reach || y >= height - reach) continue;
      if (point.cluster !== cluster) [red, green, blue] = inkOf((cluster = point.cluster));
      const center = 4 * (y * width + x);
      for (let pixel = 0; pixel < offsets.length; pixel++) {
        const at = center + offsets[pixel];
        const alpha = covers[pixel] + (data[at + 3] / 255) * (1 - covers[pixel]);
        const share = covers[pixel] / alpha;
        data[at] += (red - data[at]) * share;
        data[at + 1] += (green - data[at + 1]) * share;
        data[at + 2] += (blue - data[at + 2]) * share;
        data[at + 3] = alpha * 255;
      }
    }
  }

  /** Return a cluster's red, green and blue. */
  #ink(cluster) {
    const key = `${isDark()} ${cluster}`;
    if (!this.#inks.has(key)) this.#inks.set(key, channelsOf(colorOf(cluster)));
    return this.#inks.get(key);
  }
}

/** Return a point's radius in CSS pixels: smaller in a crowd, larger up close. */
const radiusFor = (count, scale) => clamp((1.3 * scale ** 0.4) / count ** 0.26, 1, 5.5);

/** Return the pixels of a smooth disc: their offsets in an image, and how well each is covered. */
function disc(radius, opacity, width) {
  const reach = Math.ceil(radius);
  const [offsets, covers] = [[], []];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const cover = Math.min(radius + 0.5 - Math.hypot(x, y), 1);
      if (cover <= 0) continue;
      offsets.push(4 * (y * width + x));
      covers.push(cover * opacity);
    }
  }
  return { offsets: Int32Array.from(offsets), covers: Float32Array.from(covers), reach };
}

const palette = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function channelsOf(color) {
  palette.fillStyle = color;
  palette.fillRect(0, 0, 1, 1);
  return [...palette.getImageData(0, 0, 1, 1).data];
}
