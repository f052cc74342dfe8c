// Keys, clicks and swipes become commands, which reach Python in order and exactly once.

const DIRECTION_KEYS = {
  arrowleft: "left", a: "left", h: "left",
  arrowup: "up", w: "up", k: "up",
  arrowright: "right", d: "right", l: "right",
  arrowdown: "down", s: "down", j: "down",
};
const WORD_KEYS = { u: "undo", z: "undo", r: "redo", y: "redo", "?": "hint", enter: "again" };
const SWIPE_PIXELS = 22;
const PATIENCE_MS = 2500;
const SUPPRESS = "data-lm-suppress-shortcuts";

// One batch is in flight at a time. JupyterLab 4.6 may otherwise handle two out of order.
class Outbox {
  constructor(model, onSilence) {
    this.model = model;
    this.onSilence = onSilence;
    this.page = Math.random().toString(36).slice(2, 8);
    this.batch = 0;
    this.waiting = [];
    this.inFlight = null;
    this.timer = null;
  }

  add(command) {
    this.waiting.push(command);
    if (!this.inFlight) this.sendWaiting();
  }

  sendWaiting() {
    this.inFlight = { page: this.page, batch: ++this.batch, commands: this.waiting.splice(0) };
    this.send(this.inFlight);
    this.timer = setInterval(() => {
      this.onSilence(true);
      this.send(this.inFlight); // it may be lost, and Python ignores a repeat
    }, PATIENCE_MS);
  }

  send(message) {
    try {
      this.model.send(message);
    } catch {
      // The kernel is gone, which the notice about silence will say.
    }
  }

  acknowledge(answered) {
    if (!this.inFlight || answered[this.page] !== this.batch) return;
    this.close();
    this.onSilence(false);
    if (this.waiting.length) this.sendWaiting();
  }

  close() {
    clearInterval(this.timer);
    this.inFlight = null;
  }
}

function commandFor(event) {
  const key = event.key.toLowerCase();
  if (event.altKey || (key === "enter" && event.shiftKey)) return null;
  if (event.ctrlKey || event.metaKey) {
    if (key === "z") return [event.shiftKey ? "redo" : "undo"];
    return key === "y" ? ["redo"] : null;
  }
  if (Object.hasOwn(DIRECTION_KEYS, key)) return ["direction", DIRECTION_KEYS[key]];
  return Object.hasOwn(WORD_KEYS, key) ? [WORD_KEYS[key]] : null;
}

function belongsToNotebook(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isSpecial = /^(Escape|Tab|F\d+)$/.test(event.key);
  return isSpecial || hasModifier || (event.shiftKey && event.key === "Enter");
}

function listenForKeys(board, send, signal) {
  // JupyterLab looks for the attribute when a key reaches the document, and the window hears of
  // the key first. So the attribute can be lifted for just the keys that the notebook should get.
  window.addEventListener("keydown", (event) => {
    const player = board.closest(".pz-player");
    if (!player?.contains(event.target)) return;
    const command = event.target === board ? commandFor(event) : null;
    const isOurs = Boolean(command) || !belongsToNotebook(event);
    for (const element of [board, player]) element.toggleAttribute(SUPPRESS, isOurs);
    if (event.key === "Escape") {
      event.target.blur();
      board.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
    if (isOurs && event.target === board) {
      event.preventDefault();
      event.stopPropagation();
      if (command) send(command);
    }
  }, { capture: true, signal });
}

function listenForPointer(board, cellUnder, send) {
  let start = null;
  let hasSwiped = false;
  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    start = event;
    hasSwiped = false;
    board.setPointerCapture(event.pointerId);
    board.focus({ preventScroll: true });
  });
  board.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const across = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const sideways = across < 0 ? "left" : "right";
    const upOrDown = down < 0 ? "up" : "down";
    send(["direction", Math.abs(across) > Math.abs(down) ? sideways : upOrDown, ...cellUnder(start)]);
    start = null;
    hasSwiped = true;
  });
  board.addEventListener("lostpointercapture", () => { start = null; });
  board.addEventListener("click", (event) => {
    board.focus({ preventScroll: true });
    if (!hasSwiped) send(["cell", ...cellUnder(event)]);
    hasSwiped = false;
  });
}

// After a control is used, the next key should move a tile.
function returnFocusFromControls(board, signal) {
  let wasUsedLast = false;
  const focus = () => wasUsedLast && board.focus({ preventScroll: true });
  const onUse = (event) => {
    wasUsedLast = Boolean(board.closest(".pz-player")?.contains(event.target));
    if (event.type === "click" && event.target.closest?.(".pz-button, .widget-slider")) focus();
  };
  for (const type of ["click", "keydown"]) {
    window.addEventListener(type, onUse, { capture: true, signal });
  }
  return focus;
}
