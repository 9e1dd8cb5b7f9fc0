// The tactics as points of the unit square.

/** Return a point for each tactic that has a place, and the function that scaled the places. */
export function layOut(tactics) {
  const placed = tactics.filter((tactic) => tactic.place);
  const { left, top, right, bottom } = boundsOf(placed.map(({ place: [x, y] }) => ({ x, y })));
  const span = Math.max(right - left, bottom - top) || 1;
  const locate = (x, y) => ({
    x: 0.5 + (x - (left + right) / 2) / span,
    y: 0.5 - (y - (top + bottom) / 2) / span,
  });
  const points = placed.map((tactic) => {
    const { x, y } = locate(...tactic.place);
    return { x, y, cluster: tactic.cluster, tactic };
  });
  return { points, locate };
}

/** Return the smallest box around some points. */
export function boundsOf(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  return { left, top, right, bottom };
}

/** Return the point nearest to a place on screen, if any is within `reach` pixels. */
export function nearest(points, { scale, origin }, [left, top], reach) {
  const [x, y] = [(left - origin[0]) / scale, (top - origin[1]) / scale];
  let [best, least] = [undefined, (reach / scale) ** 2];
  for (const point of points) {
    const distance = (point.x - x) ** 2 + (point.y - y) ** 2;
    if (distance < least) [best, least] = [point, distance];
  }
  return best;
}
