// Draws the scenes that Python sends. No rule of any game lives here.
// sound.js, ticks.js, input.js and tiles.js come before this file in the same module.

const ARROWS = { left: "←", up: "↑", right: "→", down: "↓" };
const SILENCE =
  "Python is not answering. If a cell is running, your moves will be played when it ends. " +
  "If the kernel was restarted, run this cell again and choose Resume.";

class Panel {
  constructor(parent) {
    const panel = make("div", "pz-panel", make("div", "pz-side", parent));
    const title = make("div", "pz-title", panel);
    this.name = make("b", "", title);
    title.append(" ");
    this.size = make("span", "", title);
    this.thumbnail = make("div", "pz-thumbnail", panel, { role: "img", "aria-label": "The whole picture" });
    this.list = make("dl", "pz-stats", panel);
    this.values = new Map();
    this.timer = null;
  }

  draw(scene) {
    setText(this.name, scene.title);
    setText(this.size, scene.shape.join("×"));
    this.thumbnail.classList.toggle("pz-hidden", !scene.has_picture);
    const names = scene.stats.map(([name]) => name).concat(scene.seconds === null ? [] : ["Time"]);
    if (String(names) !== String([...this.values.keys()])) this.makeStats(names);
    for (const [name, value] of scene.stats) setText(this.values.get(name), value);
    if (scene.points && this.values.has("Score")) this.floatPoints(scene.points);
    this.stopClock();
    if (scene.seconds !== null) this.startClock(scene);
  }

  makeStats(names) {
    this.list.replaceChildren();
    this.values = new Map(names.map((name) => {
      const stat = make("div", "", this.list);
      make("dt", "", stat).textContent = name;
      return [name, make("dd", "", stat)];
    }));
  }

  floatPoints(points) {
    const label = make("span", "pz-points", this.values.get("Score").parentNode, { "aria-hidden": "true" });
    label.textContent = `+${points}`;
    const frames = { translate: ["0 0", "0 -30px"], opacity: [1, 1, 0] };
    animate(label, frames, { duration: 650, easing: "ease-out" }).onfinish = () => label.remove();
  }

  startClock({ seconds, is_ticking }) {
    const since = performance.now();
    const tick = () => {
      const now = Math.floor(seconds + (performance.now() - since) / 1000);
      setText(this.values.get("Time"), `${Math.floor(now / 60)}:${String(now % 60).padStart(2, "0")}`);
    };
    tick();
    if (is_ticking) this.timer = setInterval(tick, 250);
  }

  stopClock() {
    clearInterval(this.timer);
  }
}

function render({ model, el }) {
  const stage = make("div", "pz-stage", el);
  const board = make("div", "puzzlelib-board pz-tray", stage, { role: "grid", tabindex: 0 });
  const tiles = new TileLayer(board);
  const [banner, arrow] = ["pz-banner", "pz-arrow"].map((name) => make("div", name, board, { "aria-hidden": "true" }));
  const panel = new Panel(stage);
  const message = make("div", "pz-message", stage);
  const messageText = make("span", "", message);
  const announcer = make("div", "pz-announcer", stage, { role: "status", "aria-live": "polite" });
  const sound = new Sound();
  const listeners = new AbortController();
  let isSilent = false;
  let pictureUrl = "";
  let drawnSerial = null;
  let announced = "";

  const ticks = new Ticks(model, board, listeners.signal);
  const outbox = new Outbox(model, ticks.page, (silent) => {
    if (silent === isSilent) return;
    isSilent = silent;
    if (silent) setText(announcer, SILENCE);
    drawMessage();
  }, listeners.signal);

  function add(command) {
    if (model.get("sound") || model.get("music")) sound.wake(); // browsers wait for a gesture
    outbox.add(command);
  }

  function drawMessage() {
    const scene = model.get("scene");
    message.dataset.help = scene.help;
    const help = document.activeElement === board ? scene.help : "Click the board to play.";
    const tone = isSilent ? "bad" : scene.message ? scene.tone : "quiet";
    message.className = `pz-message pz-${tone}`;
    setText(messageText, isSilent ? SILENCE : scene.message || help);
  }

  function drawPicture() {
    URL.revokeObjectURL(pictureUrl);
    const jpeg = model.get("picture");
    pictureUrl = jpeg?.byteLength ? URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })) : "";
    stage.style.setProperty("--pz-picture", pictureUrl ? `url(${pictureUrl})` : "none");
  }

  function drawScene() {
    const sent = model.get("scene");
    if (!sent.shape || sent.serial === drawnSerial) return;
    // A page that opens in the middle of a game should not replay the last move's effects.
    const scene = drawnSerial === null ? { ...sent, event: "", points: 0, spoken: "" } : sent;
    drawnSerial = scene.serial;
    stage.style.setProperty("--pz-rows", scene.shape[0]);
    stage.style.setProperty("--pz-cols", scene.shape[1]);
    board.classList.toggle("pz-is-picture", scene.has_picture);
    board.classList.toggle("pz-whole", scene.is_whole);
    board.classList.toggle("pz-no-numbers", !scene.has_numbers);
    board.setAttribute("aria-label", `${scene.title}. ${scene.help}. Leave with Escape.`);
    tiles.draw(scene);
    panel.draw(scene);
    setText(banner, scene.banner);
    setText(arrow, ARROWS[scene.hinted_direction] ?? "");
    arrow.dataset.direction = scene.hinted_direction;
    drawMessage();
    if (scene.spoken || scene.message !== announced) setText(announcer, `${scene.spoken} ${scene.message}`.trim());
    announced = scene.message;
    if (scene.event === "refused") animate(board, { translate: ["0", "-4px", "4px", "-2px", "0"] }, { duration: 200 });
    if (model.get("sound")) sound.effect(scene);
    outbox.acknowledge(scene.answered);
    ticks.plan(scene.next_tick);
  }

  listenForKeys(model, board, add, listeners.signal);
  listenForPointer(board, (event) => tiles.cellUnder(event), add);
  for (const type of ["focus", "blur"]) board.addEventListener(type, drawMessage);
  model.on("change:picture", drawPicture);
  model.on("change:scene", drawScene);
  model.on("change:music", () => sound.setMusic(model.get("music")));
  drawPicture();
  drawScene();
  if (model.get("music")) sound.setMusic(true);

  return () => {
    listeners.abort();
    panel.stopClock();
    sound.close();
    URL.revokeObjectURL(pictureUrl);
  };
}

export default { render };
