// Does one thing to the explorer in each of some frames.
async ([action, frames]) => {
  const [map, list] = [".surface canvas", ".list"].map((selector) =>
    document.querySelector(selector),
  );
  const swing = (frame) => Math.floor(frame / 15) % 2;
  const actions = {
    zooming(frame) {
      const wheel = { deltaY: swing(frame) ? 40 : -40, clientX: 400, clientY: 400, bubbles: true };
      map.dispatchEvent(new WheelEvent("wheel", wheel));
    },
    scrolling: () => (list.scrollTop += 120),
  };

  for (let frame = 0; frame < frames; frame++) {
    actions[action](frame);
    await new Promise(requestAnimationFrame);
  }
};
