// Lines of code to order and indent, by dragging, with buttons or with keys.

const STEP = 4; // characters in one step of indentation
const DEEPEST = 8;
const PATIENCE_MS = 5000;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PAGE = `
  <p>Put these lines in order, and indent them. Drag a line by its ⠿: up and down, or sideways.
  Or choose it and use the buttons.<br>Keys: <kbd>↑</kbd> <kbd>↓</kbd> choose,
  <kbd>Shift</kbd> with them moves, <kbd>←</kbd> <kbd>→</kbd> indent, <kbd>Enter</kbd> checks,
  <kbd>Esc</kbd> leaves.</p>
  <div class="pc-code">
    <div class="pc-given"></div>
    <div class="pc-loose" role="listbox" aria-label="Lines to put in order"></div>
  </div>
  <p>
    <button value="ArrowUp">↑ Up</button> <button value="ArrowDown">↓ Down</button>
    <button value="ArrowLeft">← Out</button> <button value="ArrowRight">→ In</button>
    <button class="pc-check">Check</button>
  </p>
  <div class="pc-card" role="status"></div>`;

const within = (value, least, most) => Math.max(least, Math.min(value, most));

function lineOf(text, depth) {
  const line = document.createElement("div");
  line.className = "pc-line";
  line.innerHTML = '<span class="pc-grip" aria-hidden="true">⠿</span><span class="pc-text"></span>';
  line.lastChild.textContent = text.replaceAll(/\n\s+/g, `\n${" ".repeat(STEP)}`);
  line.style.setProperty("--indent", `${depth * STEP}ch`);
  return line;
}

function render({ model, el }) {
  const closing = new AbortController();
  const { signal } = closing;
  el.classList.add("pc-arrange", "mathjax_ignore");
  el.setAttribute("data-lm-suppress-shortcuts", "true");
  el.tabIndex = -1; // so that a click anywhere in it takes the keyboard
  el.innerHTML = PAGE;
  const [list, card] = [".pc-loose", ".pc-card"].map((name) => el.querySelector(name));
  el.querySelector(".pc-given").append(...model.get("given").map((line) => lineOf(...line)));
  const placed = structuredClone(model.get("placed"));
  const lines = model.get("loose").map((text) => lineOf(text, 1));
  let chosen = 0;
  let timer;

  // The lines stay put in the page, so that one keeps the focus and the finger while it moves.
  function draw() {
    placed.forEach(([number, depth], place) => {
      const line = lines[number];
      line.style.order = place;
      line.style.setProperty("--indent", `${depth * STEP}ch`);
      line.tabIndex = place === chosen ? 0 : -1;
      line.setAttribute("role", "option");
      line.setAttribute("aria-selected", place === chosen);
      line.setAttribute("aria-label", `Line ${place + 1}, ${depth} in: ${line.lastChild.textContent}`);
    });
  }

  function choose(place) {
    chosen = within(place, 0, placed.length - 1);
    draw();
    lines[placed[chosen][0]].focus();
  }

  function move(down, right) {
    const before = `${placed}`;
    const [[number, depth]] = placed.splice(chosen, 1);
    chosen = within(chosen + down, 0, placed.length);
    placed.splice(chosen, 0, [number, within(depth + right, 1, DEEPEST)]);
    if (`${placed}` === before) return;
    draw();
    clearTimeout(timer);
    card.classList.add("pc-stale");
    model.set("placed", structuredClone(placed));
    model.save_changes();
  }

  function check() {
    card.classList.remove("pc-stale");
    card.textContent = "Checking…";
    clearTimeout(timer);
    timer = setTimeout(() => {
      card.textContent = "No answer yet. If the kernel has been restarted, run this cell again.";
    }, PATIENCE_MS);
    model.send({ placed });
  }

  function drag(start, line) {
    const depth = placed[chosen][1];
    const stepWidth = (line.firstChild.offsetWidth * STEP) / 3; // the grip is 3 characters wide
    line.setPointerCapture(start.pointerId);
    line.onlostpointercapture = () => (line.onpointermove = null);
    line.onpointermove = ({ clientX, clientY }) => {
      const place = lines.filter((other) => {
        const { top, height } = other.getBoundingClientRect();
        return other !== line && top + height / 2 < clientY;
      }).length;
      const wanted = depth + Math.round((clientX - start.clientX) / stepWidth);
      move(place - chosen, wanted - placed[chosen][1]);
    };
  }

  lines.forEach((line, number) => {
    line.onpointerdown = (event) => {
      choose(placed.findIndex(([other]) => other === number));
      // A finger anywhere but on the grip scrolls the page.
      if (event.pointerType !== "touch" || event.target === line.firstChild) drag(event, line);
    };
  });
  for (const button of el.querySelectorAll("button")) {
    button.onclick = () => (button.value ? move(...ARROWS[button.value]) : check());
  }
  // The window hears of a key before the notebook does, where "d d" would delete the cell.
  window.addEventListener("keydown", (event) => {
    if (!el.contains(event.target)) return;
    event.stopPropagation();
    const [down, right] = ARROWS[event.key] ?? [];
    if (event.key === "Escape") {
      event.target.blur();
      el.closest(".jp-Cell")?.focus({ preventScroll: true });
    } else if (event.key === "Enter" && !event.target.matches("button")) {
      check();
    } else if (event.key in ARROWS) {
      event.preventDefault();
      if (right || event.shiftKey) move(down, right);
      choose(event.shiftKey ? chosen : chosen + down);
    }
  }, { capture: true, signal });
  model.on("msg:custom", (reply) => {
    clearTimeout(timer);
    card.innerHTML = reply.card;
    card.classList.toggle("pc-stale", `${reply.placed}` !== `${placed}`);
  });

  list.append(...lines);
  draw();
  return () => {
    clearTimeout(timer);
    closing.abort();
  };
}

export default { render };
