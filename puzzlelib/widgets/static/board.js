// Draws the scenes that Python sends. No rule of any game lives here.
// sound.js, ticks.js, input.js and tiles.js come before this file in the same module.

const ARROWS = { left: "←", up: "↑", right: "→", down: "↓" };

function render({ model, el }) {
  const stage = make("div", "pz-stage", el);
  const board = make("div", "puzzlelib-board pz-tray", stage, { role: "grid", tabindex: 0 });
  const tiles = new TileLayer(board);
  const [banner, arrow] = ["pz-banner", "pz-arrow"].map((name) => make("div", name, board, { "aria-hidden": "true" }));
  const [panel, message] = ["pz-side", "pz-message-holder"].map((name) => make("div", name, stage));
  const sound = new Sound();
  let pictureUrl = "";
  let drawnSerial = null;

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
    const scene = drawnSerial === null ? { ...sent, event: "", points: 0 } : sent;
    drawnSerial = scene.serial;
    stage.style.setProperty("--pz-rows", scene.shape[0]);
    stage.style.setProperty("--pz-cols", scene.shape[1]);
    board.className = `puzzlelib-board ${scene.classes.join(" ")}`;
    board.setAttribute("aria-label", `${scene.title}. ${scene.help}. Leave with Escape.`);
    tiles.draw(scene);
    panel.innerHTML = scene.panel;
    message.innerHTML = scene.message;
    setText(banner, scene.banner);
    setText(arrow, ARROWS[scene.hinted] ?? "");
    arrow.dataset.direction = scene.hinted;
    if (scene.event === "refused") animate(board, { translate: ["0", "-4px", "4px", "-2px", "0"] }, { duration: 200 });
    if (model.get("sound")) sound.effect(scene);
  }

  model.on("change:picture", drawPicture);
  model.on("change:scene", drawScene);
  model.on("change:music", () => sound.setMusic(model.get("music")));
  drawPicture();
  drawScene();
  if (model.get("music")) sound.setMusic(true);

  return whileInside(el, ".pz-player", (player, signal) => {
    const add = connect(model, player, signal);
    listenForPointer(board, (event) => tiles.cellUnder(event), add);
    for (const gesture of ["pointerup", "keyup"]) { // browsers play nothing before one
      player.addEventListener(gesture, () => (model.get("sound") || model.get("music")) && sound.wake(), { signal });
    }
    signal.addEventListener("abort", () => {
      sound.close();
      URL.revokeObjectURL(pictureUrl);
    });
  });
}
