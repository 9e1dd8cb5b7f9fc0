// Works the explorer once a frame, and returns the milliseconds that each frame took.
async () => {
  const FRAMES = 120;
  const [map, list, search] = [".surface canvas", ".list", ".search"].map((selector) =>
    document.querySelector(selector),
  );
  const nextFrame = () => new Promise(requestAnimationFrame).then(() => performance.now());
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

  const found = {};
  for (const [name, act] of Object.entries(actions)) {
    const times = [await nextFrame()];
    for (let frame = 0; frame < FRAMES; frame++) {
      act(frame);
      times.push(await nextFrame());
    }
    found[name] = times.slice(1).map((time, at) => time - times[at]);
  }
  return found;
};
