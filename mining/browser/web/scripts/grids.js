// Drawing grids, and marks over them. One unit of a drawing is one cell.

import { palette } from "arcmine/data.js";
import { h, svg } from "arcmine/dom.js";

// By a color's number, or by a symbol of `pictures.py`.
const FILLS = { ...Object.values(palette), ".": "var(--blank)", "*": "var(--location)" };
const NO_COLOR = "#fff";
const RULED_FROM = 6; // Pixels to a cell. Below this, lines would swamp the colors.

export const sizeOf = (grid) => `${grid.length}×${grid[0].length}`;

/** Return the pixels to a cell at which all the grids fit in a square of `room` pixels. */
export function cellFor(grids, room, largest = 26) {
  const longest = Math.max(...grids.flatMap((grid) => [grid.length, grid[0].length]));
  const cell = Math.min(largest, room / longest);
  return cell < RULED_FROM ? cell : Math.floor(cell);
}

/** Return a picture of a grid, with any SVG elements laid over it. */
export function drawGrid(grid, cell, ...overlays) {
  const [height, width] = [grid.length, grid[0].length];
  const frame = { viewBox: `0 0 ${width} ${height}`, width: width * cell, height: height * cell };
  return svg(
    "svg.grid",
    { ...frame, role: "img", "aria-label": `${sizeOf(grid)} grid` },
    [...pathsByColor(grid)].map(([color, d]) => svg("path", { d, fill: FILLS[color] ?? NO_COLOR })),
    cell >= RULED_FROM && svg("path.rules", { d: rules(height, width) }),
    overlays,
  );
}

/** Return a picture of a grid above its name and size. */
export const figure = (name, grid, cell, ...overlays) =>
  h(
    "figure",
    {},
    drawGrid(grid, cell, ...overlays),
    h("figcaption", {}, name, " ", h("span.faint", {}, sizeOf(grid))),
  );

export const arrow = () => h("span.arrow", { "aria-hidden": true }, "→");

export const unknown = () => h("span.unknown", { title: "The answer is unknown" }, "?");

/** Return a small picture of a pair, each grid within `room` pixels. */
export const drawPair = ({ input, output }, room) => [
  drawGrid(input, cellFor([input], room, room / 4)),
  arrow(),
  drawGrid(output, cellFor([output], room, room / 4)),
];

/** Return the path that covers some cells, each given as `[row, column]`. */
export const area = (cells) => cells.map(([row, column]) => `M${column} ${row}h1v1h-1z`).join("");

/** Return the path along the edges that part some cells from all others. */
export function border(cells) {
  const inside = new Set(cells.map(String));
  const open = (row, column) => !inside.has(`${row},${column}`);
  return cells
    .flatMap(([row, column]) => [
      open(row - 1, column) ? `M${column} ${row}h1` : "",
      open(row + 1, column) ? `M${column} ${row + 1}h1` : "",
      open(row, column - 1) ? `M${column} ${row}v1` : "",
      open(row, column + 1) ? `M${column + 1} ${row}v1` : "",
    ])
    .join("");
}

/** Return the `[row, column]` of each cell that passes a test of its value, row and column. */
export const cellsWhere = (rows, test) =>
  rows.flatMap((values, row) =>
    [...values].flatMap((value, column) => (test(value, row, column) ? [[row, column]] : [])),
  );

function pathsByColor(grid) {
  const paths = new Map();
  grid.forEach((colors, row) => {
    for (let start = 0, end = 0; start < colors.length; start = end) {
      while (colors[end] === colors[start]) end++;
      const run = `M${start} ${row}H${end}v1H${start}z`;
      paths.set(colors[start], (paths.get(colors[start]) ?? "") + run);
    }
  });
  return paths;
}

function rules(height, width) {
  const between = (count, line) => Array.from({ length: count - 1 }, (_, at) => line(at + 1));
  const rows = between(height, (row) => `M0 ${row}H${width}`);
  return [...rows, ...between(width, (column) => `M${column} 0V${height}`)].join("");
}
