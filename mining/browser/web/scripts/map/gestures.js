// Moving the camera by mouse, touch and keyboard.

const DRAG_FROM = 5; // Pixels. A press that moves less is a click.
const KEY_STEP = 60;
const ARROWS = new Map([
  ["ArrowLeft", [1, 0]],
  ["ArrowRight", [-1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** Let an element steer a camera. `hover` and `pick` get a place on it; `hover` none on leaving. */
export function steer(element, camera, { hover, pick }) {
  const pointers = new Map();
  let travelled = 0;
  const on = (type, listener) => element.addEventListener(type, listener, { passive: false });
  const placeOf = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  on("pointerdown", (event) => {
    if (event.button === 0) pointers.set(event.pointerId, placeOf(event));
    travelled = 0;
  });
  on("pointermove", (event) => {
    if (!event.buttons) pointers.delete(event.pointerId);
    const [now, before] = [placeOf(event), pointers.get(event.pointerId)];
    if (!before) return hover(event.target.matches("canvas") ? now : undefined);
    pointers.set(event.pointerId, now);
    travelled += distance(now, before);
    if (travelled < DRAG_FROM) return;

    // Captured only now, or a click on a label would never reach it.
    element.setPointerCapture(event.pointerId);
    hover();
    const other = [...pointers.values()].find((place) => place !== now);
    if (other) camera.zoomBy(distance(now, other) / (distance(before, other) || 1), other);
    else camera.pan(now[0] - before[0], now[1] - before[1]);
  });
  on("pointerup", (event) => pointers.delete(event.pointerId));
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("pointerleave", () => hover());
  on("click", (event) => {
    if (travelled < DRAG_FROM && event.target.matches("canvas")) pick(placeOf(event));
  });
  on("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns of the wheel with Control held.
    const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    hover();
    camera.zoomBy(Math.exp(-event.deltaY * speed), placeOf(event));
  });
  on("keydown", (event) => {
    if (!ARROWS.has(event.key) || event.altKey || event.metaKey) return;
    event.preventDefault();
    camera.pan(...ARROWS.get(event.key).map((sign) => sign * KEY_STEP));
  });
}

const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
