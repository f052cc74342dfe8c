// Keys, clicks and swipes become commands, which reach Python in order and exactly once.

const SWIPE_PIXELS = 22;
const PATIENCE_MS = 2500;
const SUPPRESS = "data-lm-suppress-shortcuts";
const SILENCE =
  "Python is not answering. If a cell is running, your moves will be played when it ends. " +
  "If the kernel was restarted, choose Run All Cells in the Run menu.";

// Joins a player in either view to Python. Gives the function that sends it a command.
function connect(model, player, signal) {
  const board = player.querySelector(".pz-tray");
  const announcer = Object.assign(document.createElement("div"), { className: "pz-announcer", role: "status" });
  board.tabIndex = 0;
  board.after(announcer);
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
  const add = (command) => outbox.add(command);
  listenForKeys(model, board, add, signal);
  return add;
}

// All the JavaScript that the button view has.
function renderLink({ model, el }) {
  return whileInside(el, ".pz-player", (player, signal) => connect(model, player, signal));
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

  add(command) {
    this.waiting.push(command);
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

function belongsToNotebook(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isSpecial = /^(Escape|Tab|F\d+)$/.test(event.key);
  return isSpecial || hasModifier || (event.shiftKey && event.key === "Enter");
}

function belongsToControl({ target, key }) {
  if (target.closest(".pz-menu, input, select")) return true;
  if (target.closest("[role=slider]")) return /^(Arrow|Home|End|Page)/.test(key);
  return Boolean(target.closest("button")) && (key === "Enter" || key === " ");
}

// Keys anywhere in a player belong to its game.
function listenForKeys(model, board, add, signal) {
  const playerOf = ({ target }) => {
    const player = board.closest(".pz-player");
    return target instanceof Node && player?.contains(target) ? player : null;
  };
  const focus = () => {
    const player = board.closest(".pz-player");
    player.tabIndex = -1; // for the menu, which hides the board
    (isShown(board) ? board : player).focus({ preventScroll: true });
  };
  let wasUsedLast = false;
  // JupyterLab looks for the attribute when a key reaches the document, and the window hears of
  // the key first. So the attribute can be lifted for just the keys that the notebook should get.
  window.addEventListener("keydown", (event) => {
    const player = playerOf(event);
    wasUsedLast = Boolean(player);
    if (!player) return;
    const isControls = belongsToControl(event);
    const command = isControls || !isShown(board) ? null : commandFor(event, model.get("commands"));
    const isOurs = Boolean(command) || !belongsToNotebook(event);
    player.toggleAttribute(SUPPRESS, isOurs);
    if (event.key === "Escape") {
      event.target.blur();
      board.closest(".jp-Cell")?.focus({ preventScroll: true });
    }
    if (isOurs && !isControls) {
      event.preventDefault();
      event.stopPropagation();
      if (command) add(command);
    }
  }, { capture: true, signal });
  // After a click anywhere in it, the next key should move a tile. A button that is pressed by key
  // keeps the focus, unless it is one that may vanish.
  window.addEventListener("click", (event) => {
    wasUsedLast = Boolean(playerOf(event));
    const isByKey = event.detail === 0 && !event.target.closest?.(".pz-toolbar .pz-button");
    if (wasUsedLast && !isByKey && !event.target.closest("input, select")) focus();
  }, { capture: true, signal });
  // The menu that hides the board closes a moment after Python asks.
  model.on("msg:custom", () => requestAnimationFrame(() => wasUsedLast && focus()));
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
