// Asks for each frame of a stepper that is playing. ticks.js comes before this file.

function render({ model, el }) {
  const closing = new AbortController();
  const timer = setInterval(() => {
    const stepper = el.closest(".pz-stepper");
    if (!stepper) return;
    clearInterval(timer);
    const ticks = new Ticks(model, stepper, closing.signal);
    model.on("change:plan", () => ticks.plan(model.get("plan").next_tick));
  }, 30);
  return () => {
    clearInterval(timer);
    closing.abort();
  };
}

export default { render };
