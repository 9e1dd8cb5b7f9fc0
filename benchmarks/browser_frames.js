// Does one thing to the explorer in each of some frames.
async ([action, frames]) => {
  const [map, list, search] = [".surface canvas", ".list", ".search"].map((selector) =>
    document.querySelector(selector),
  );
  const swing = (frame) => Math.floor(frame / 15) % 2;
  const actions = {
    zooming(frame) {
      const wheel = { deltaY: swing(frame) ? 40 : -40, clientX: 400, clientY: 400, bubbles: true };
      map.dispatchEvent(new WheelEvent("wheel", wheel));
    },
    panning(frame) {
      const key = frame % 4 < 2 ? "ArrowLeft" : "ArrowRight";
      map.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    },
    scrolling: () => (list.scrollTop += 120),
    typing(frame) {
      search.value = "the object color".slice(0, 1 + (frame % 16));
      search.dispatchEvent(new Event("input"));
    },
  };

  for (let frame = 0; frame < frames; frame++) {
    actions[action](frame);
    await new Promise(requestAnimationFrame);
  }
};
