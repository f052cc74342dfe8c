// Keys, clicks and swipes become commands, which reach Python in order and exactly once.

const SWIPE_PIXELS = 22;
const PATIENCE_MS = 2500;
const SUPPRESS = "data-lm-suppress-shortcuts";
const SILENCE =
  "Python is not answering. If a cell is running, your moves will be played when it ends. " +
  "If the kernel was restarted, choose Run All Cells in the Run menu. A saved game then offers Resume.";

// Joins a player in either view to Python. Gives the function that sends it a command.
function connect(model, player, signal) {
  const board = player.querySelector(".pz-tray");
  const announcer = Object.assign(document.createElement("div"), { className: "pz-announcer", role: "status" });
  board.tabIndex = 0;
  player.append(announcer);
  signal.addEventListener("abort", () => announcer.remove());
  let announced = "";
  const ticks = new Ticks(model, board, signal);
  const outbox = new Outbox(model, ticks.page, (isSilent) => {
    if (isSilent) announcer.textContent = SILENCE;
    announcer.classList.toggle("pz-silence", isSilent);
  }, signal);
  model.on("change:scene", () => {
    const { spoken: [step, message], answered, next_tick } = model.get("scene");
    outbox.acknowledge(answered);
    if (step || message !== announced) announcer.textContent = `${step} ${message}`.trim();
    announced = message;
    ticks.plan(next_tick);
  });
  if (!model.get("scene").serial) outbox.add(); // a page that is still loading can miss the first scene
  const add = (command) => outbox.add(command);
  ignoreStrayClicks(player, signal);
  listenForKeys(model, player, board, add, signal);
  // An ordinary button goes round the outbox, which would never notice that it had no answer.
  player.addEventListener("click", () => {
    const { serial } = model.get("scene");
    setTimeout(() => signal.aborted || model.get("scene").serial !== serial || outbox.add(), 500);
  }, { signal });
  return add;
}

// All the JavaScript that the button view has.
function renderLink({ model, el }) {
  return whileInside(el, ".pz-player:has(.pz-tray)", (player, signal) => connect(model, player, signal));
}

// One batch is in flight at a time. JupyterLab 4.6 may otherwise handle two out of order.
class Outbox {
  constructor(model, page, onSilence, signal) {
    this.model = model;
    this.onSilence = onSilence;
    this.page = page;
    this.batch = 0;
    this.waiting = [];
    this.inFlight = null;
    this.timer = null;
    signal.addEventListener("abort", () => this.close());
  }

  add(...commands) {
    this.waiting.push(...commands);
    if (!this.inFlight) this.sendWaiting();
  }

  sendWaiting() {
    this.inFlight = { page: this.page, batch: ++this.batch, commands: this.waiting.splice(0) };
    send(this.model, this.inFlight);
    this.timer = setInterval(() => {
      this.onSilence(true);
      send(this.model, this.inFlight); // it may be lost, and Python ignores a repeat
    }, PATIENCE_MS);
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

function commandFor(event, commands) {
  const typed = event.key.toLowerCase();
  if (typed === "?") return commands["?"]; // however it is typed, with AltGr too
  const place = /^Key(.)$/.exec(event.code)?.[1].toLowerCase() ?? (event.code && /^[a-z]$/.test(typed) ? "" : typed);
  if (event.altKey || (typed === "enter" && event.shiftKey)) return null;
  if (event.ctrlKey || event.metaKey) {
    const letter = /^[a-z]$/.test(typed) ? typed : place; // as every other program does
    if (letter === "z") return [event.shiftKey ? "redo" : "undo"];
    return letter === "y" ? ["redo"] : null;
  }
  const command = Object.hasOwn(commands, place) ? commands[place] : null;
  // On AZERTY the key marked W is in Z's place. Someone who means "up" must not lose a record.
  const looksLikeAMove = Object.hasOwn(commands, typed) && commands[typed][0] === "direction";
  return command?.[0] !== "direction" && looksLikeAMove ? null : command;
}

// The few keys that are handed back: leave, save, and run the cell.
function belongsToNotebook({ key, ctrlKey, metaKey, shiftKey }) {
  const isCommand = ctrlKey || metaKey;
  return /^(Escape|Tab)$/.test(key) || (isCommand && key === "s") || ((isCommand || shiftKey) && key === "Enter");
}

function belongsToControl({ target, key }) {
  if (target.closest(".pz-menu, input, select")) return true;
  if (target.closest("[role=slider]")) return /^(Arrow|Home|End|Page)/.test(key);
  return Boolean(target.closest("button")) && (key === "Enter" || key === " ");
}

// A player has the keyboard from a click or a Tab into it, until one that leaves it. That holds
// even when the focus falls out to the cell, as it does when a button is greyed or vanishes.
function listenForKeys(model, player, board, add, signal) {
  const on = (type, listener) => window.addEventListener(type, listener, { capture: true, signal });
  const isInside = ({ target }) => target instanceof Node && player.contains(target);
  const isAround = ({ target }) => target instanceof Node && target.contains(player);
  const focus = () => (isShown(board) ? board : player).focus({ preventScroll: true });
  let hasKeyboard = false;
  player.tabIndex = -1; // for the menu, which hides the board
  on("mousedown", (event) => { hasKeyboard = isInside(event); });
  on("focusin", (event) => { hasKeyboard = isInside(event) || (hasKeyboard && isAround(event)); });
  on("keydown", (event) => {
    if (!isInside(event) && !(hasKeyboard && isAround(event) && isShown(player))) return;
    const isNotebooks = belongsToNotebook(event);
    const isControls = isInside(event) && belongsToControl(event);
    // JupyterLab looks for the attribute when a key reaches the document, just after the window.
    if (isControls) event.target.toggleAttribute(SUPPRESS, !isNotebooks);
    if (isNotebooks && event.key !== "s") hasKeyboard = false;
    if (event.key === "Escape") {
      event.target.blur();
      player.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
    if (isNotebooks || isControls) return;
    event.stopPropagation();
    const command = isShown(board) && commandFor(event, model.get("commands"));
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key);
    if (command || !isBrowsers) event.preventDefault();
    if (command) add(command);
  });
  // After a click anywhere in it, the next key should move a tile. A button that is pressed by key
  // keeps the focus, unless it is one that may vanish.
  on("click", (event) => {
    if (!isInside(event)) return;
    const isByKey = event.detail === 0 && !event.target.closest(".pz-toolbar .pz-button");
    if (!isByKey && !event.target.closest("input, select")) focus();
  });
  // The menu that hides the board closes a moment after Python asks.
  model.on("msg:custom", () => requestAnimationFrame(() => hasKeyboard && focus()));
}

// The second half of a double click is never meant for whatever has just come under the pointer.
function ignoreStrayClicks(player, signal) {
  let first = null;
  function judge(event) {
    const control = event.target.closest?.("button, .pz-tray");
    const isInside = event.target instanceof Node && player.contains(event.target);
    if (event.detail === 1) first = event.type === "mousedown" ? { control, isInside } : first;
    else if (event.detail > 1 && first && control !== first.control && (isInside || first.isInside)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }
  for (const type of ["mousedown", "click", "dblclick"]) window.addEventListener(type, judge, { capture: true, signal });
}

function listenForPointer(board, cellUnder, add) {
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
    add(["direction", Math.abs(across) > Math.abs(down) ? sideways : upOrDown, ...cellUnder(start)]);
    start = null;
    hasSwiped = true;
  });
  board.addEventListener("lostpointercapture", () => { start = null; });
  board.addEventListener("click", (event) => {
    board.focus({ preventScroll: true });
    if (!hasSwiped) add(["cell", ...cellUnder(event)]);
    hasSwiped = false;
  });
}
