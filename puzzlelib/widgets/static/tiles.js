// The tiles on the tray. Animations only follow the scene: they never hold it up.

const SLIDE_MS = 100;
const POP_MS = 180;

function make(tag, className, parent, attributes = {}) {
  const element = document.createElement(tag);
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  parent?.append(element);
  return element;
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function animate(element, frames, options) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return element.animate(frames, isStill ? { duration: 0 } : options);
}

class TileLayer {
  constructor(board) {
    // Screen readers and the pointer meet the cells, which stay put. The eye follows the tiles.
    this.cellLayer = make("div", "pz-cells", board, { role: "rowgroup" });
    this.tileLayer = make("div", "pz-tiles", board, { "aria-hidden": "true" });
    this.cells = [];
    this.tiles = new Map();
    this.unfinished = [];
    this.shape = [0, 0];
  }

  cellUnder({ clientX, clientY, detail, type, target }) {
    if (type === "click" && detail === 0 && this.cells.includes(target)) {
      return this.rowAndColumn(this.cells.indexOf(target)); // a screen reader's click has no place
    }
    const box = this.cellLayer.getBoundingClientRect();
    const part = (offset, length, count) =>
      Math.max(0, Math.min(count - 1, Math.floor((offset * count) / length)));
    const [rows, cols] = this.shape;
    return [part(clientY - box.top, box.height, rows), part(clientX - box.left, box.width, cols)];
  }

  rowAndColumn(cell) {
    return [Math.floor(cell / this.shape[1]), cell % this.shape[1]];
  }

  draw(scene) {
    if (scene.event === "deal" || String(scene.shape) !== String(this.shape)) this.reset(scene);
    const hasMoved = !["", "refused"].includes(scene.event);
    if (hasMoved) for (const animation of this.unfinished.splice(0)) animation.finish();
    const leaving = this.tiles;
    const mergedInto = new Map(scene.absorbed);
    const mergeCells = new Set(mergedInto.values());
    this.tiles = new Map();
    scene.ids.forEach((id, cell) => {
      this.describeCell(cell, scene);
      if (!id) return;
      const tile = leaving.get(id) ?? this.addTile(scene, mergeCells.has(cell));
      leaving.delete(id);
      this.tiles.set(id, tile);
      this.paint(tile, scene, cell);
      this.place(tile, cell);
    });
    for (const [id, tile] of leaving) {
      if (mergedInto.has(id)) this.absorb(tile, mergedInto.get(id));
      else tile.remove();
    }
  }

  reset({ shape }) {
    this.shape = shape;
    this.cells = [];
    this.tiles.clear();
    this.cellLayer.replaceChildren();
    this.tileLayer.replaceChildren();
    for (let row = 0; row < shape[0]; row++) {
      const line = make("div", "pz-line", this.cellLayer, { role: "row" });
      for (let col = 0; col < shape[1]; col++) {
        this.cells.push(make("div", "pz-cell", line, { role: "gridcell" }));
      }
    }
  }

  describeCell(index, { labels, ids, hinted, cursor }) {
    const [row, col] = this.rowAndColumn(index);
    const cell = this.cells[index];
    const text = `Row ${row + 1}, column ${col + 1}: ${labels[index] || (ids[index] ? "filled" : "empty")}`;
    const marks = { "pz-gap": !ids[index], "pz-ringed": index === hinted && !ids[index], "pz-cursor": index === cursor };
    for (const [name, isOn] of Object.entries(marks)) cell.classList.toggle(name, isOn);
    if (cell.getAttribute("aria-label") !== text) cell.setAttribute("aria-label", text);
  }

  addTile({ moved_by, event }, isMerged) {
    const tile = make("div", "pz-tile", this.tileLayer);
    const face = make("div", "", tile);
    make("span", "", face);
    if (moved_by === "direction" && event && event !== "undo") {
      const sizes = isMerged ? [0, 1.18, 1] : [0, 1];
      const timing = { duration: POP_MS, delay: SLIDE_MS * 0.8, fill: "backwards", easing: "ease" };
      this.unfinished.push(animate(face, { scale: sizes }, timing));
    }
    return tile;
  }

  paint(tile, scene, cell) {
    const label = scene.labels[cell];
    const face = tile.firstChild;
    const className = `pz-face pz-shade-${scene.shades[cell]} pz-length-${[...label].length}${cell === scene.hinted ? " pz-hinted" : ""}`;
    if (face.className !== className) face.className = className;
    if (face.textContent === label && face.style.length) return;
    face.firstChild.textContent = label;
    const [row, col] = this.rowAndColumn(Number(label) - 1 || 0);
    face.style.cssText = `--pz-home-row:${row};--pz-home-col:${col}`;
  }

  place(tile, cell) {
    const [row, col] = this.rowAndColumn(cell);
    tile.style.transform = `translate(${col * 100}%, ${row * 100}%)`;
  }

  absorb(tile, cell) {
    this.place(tile, cell);
    tile.style.zIndex = 0;
    const lingering = animate(tile, { opacity: [1, 1] }, { duration: SLIDE_MS + POP_MS / 2 });
    lingering.onfinish = () => tile.remove();
    this.unfinished.push(lingering);
  }
}
