// Gives the button view its keys and ticks. ticks.js and input.js come before this file.

function render({ model, el }) {
  const closing = new AbortController();
  // The view is made before it is put in the page.
  const timer = setInterval(() => {
    const board = el.closest(".pz-player")?.querySelector(".pz-tray");
    if (!board) return;
    clearInterval(timer);
    board.tabIndex = 0;
    const ticks = new Ticks(model, board, closing.signal);
    const outbox = new Outbox(model, ticks.page, () => {}, closing.signal);
    listenForKeys(model, board, (command) => outbox.add(command), closing.signal);
    model.on("change:scene", () => {
      outbox.acknowledge(model.get("scene").answered);
      ticks.plan(model.get("scene").next_tick);
    });
  }, 30);
  return () => {
    clearInterval(timer);
    closing.abort();
  };
}

export default { render };
