// What JupyterLab needs to be a good home for the lessons. It is small enough to need no build step.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const NARROW_PIXELS = 760;
  const NEARBY_CELLS = 4;

  const textOf = (output) => String(output.data["text/plain"] ?? "");
  const isLesson = (notebook) => Boolean(notebook?.model?.getMetadata?.("puzzlelib"));

  function afterRendering(methods, action) {
    const usual = methods.renderModel;
    methods.renderModel = async function (output) {
      const rendering = usual.call(this, output);
      spareTheNotebook(this.node, output);
      await rendering;
      await action?.(this.node, output);
    };
  }

  // A saved notebook refers to widgets that died with their kernel, and Jupyter draws each one as
  // "Error displaying widget: model not found". Draw the picture that was saved with it instead.
  function showStills(renderers) {
    const widgetRenderer = renderers.getFactory(WIDGET) && renderers.createRenderer(WIDGET);
    if (!widgetRenderer) return;
    afterRendering(Object.getPrototypeOf(widgetRenderer), async (node, output) => {
      if (node.children.length || !node.textContent.includes("model not found")) return;
      node.replaceChildren();
      advise(node);
      const pictures = Object.entries(output.data).filter(([type]) => type !== WIDGET && type !== "text/plain");
      const type = renderers.preferredMimeType(Object.fromEntries(pictures), output.trusted ? "any" : "ensure");
      if (!type) return;
      const still = renderers.createRenderer(type);
      await still.renderModel(output);
      node.append(still.node);
    });
  }

  function advise(node) {
    if (node.closest(".pz-output")?.querySelector(".pz-advice, .jupyter-widgets")) return;
    const advice = document.createElement("p");
    advice.className = "pz-advice";
    advice.textContent = "This is not running yet. To use it, choose Run All Cells in the Run menu.";
    advice.style = "margin: 4px 0; font-style: italic; color: var(--jp-content-font-color2)";
    node.prepend(advice);
  }

  // Someone who clicks a picture of a game and presses D, D means "right, right", not "delete".
  function spareTheNotebook(node, output) {
    if (!textOf(output).endsWith("(run this cell to use it)")) return;
    node.classList.add("pz-output");
    node.tabIndex = -1;
  }

  function holdKeys(event) {
    const node = event.target;
    const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey;
    const isHandedBack = event.key === "Tab" || (hasModifier && event.key === "Enter") || ((event.ctrlKey || event.metaKey) && event.key === "s");
    if (!node.matches?.(".pz-output") || isHandedBack) return;
    event.stopPropagation();
    if (event.key === "Escape") node.closest(".jp-Cell")?.focus({ preventScroll: true });
    else advise(node.parentNode.closest(".pz-output") ?? node);
  }

  // Run All would leave the reader at the foot of a lesson. Keep their place, or show the game beside it.
  function keepThePlace(actions) {
    const runAll = actions.runAll;
    actions.runAll = async (notebook, ...rest) => {
      if (!isLesson(notebook)) return runAll(notebook, ...rest);
      const cells = notebook.widgets;
      const top = notebook.node.getBoundingClientRect().top;
      const first = Math.max(cells.findIndex((cell) => cell.node.getBoundingClientRect().bottom > top + 40), 0);
      const isGame = ({ model }) => model.outputs?.length && textOf(model.outputs.get(0)).startsWith("A game");
      const place = first + Math.max(cells.slice(first, first + NEARBY_CELLS).findIndex(isGame), 0);
      const untouched = new AbortController();
      for (const type of ["wheel", "pointerdown", "keydown"]) {
        notebook.node.addEventListener(type, () => untouched.abort(), { signal: untouched.signal });
      }
      notebook.activeCellIndex = place;
      const hasRun = await actions.runCells(notebook, cells, ...rest);
      if (!untouched.signal.aborted) await notebook.scrollToItem(place, "start");
      untouched.abort();
      return hasRun;
    };
  }

  // On a phone the list of files would hide the lesson.
  async function makeRoom(shell) {
    const panel = shell.currentWidget;
    await panel?.context?.ready;
    if (innerWidth < NARROW_PIXELS && isLesson(panel?.content)) shell.collapseLeft?.();
  }

  // What JupyterLab asks of a prebuilt extension: `init` is lent its modules, and `get` gives ours.
  let lent;
  const borrow = async (name) => (await Object.values(lent[name])[0].get())();
  (window._JUPYTERLAB ??= {}).puzzlelib = {
    init(modules) {
      lent = modules;
    },
    async get() {
      const { IRenderMimeRegistry, RenderedCommon } = await borrow("@jupyterlab/rendermime");
      const { NotebookActions } = await borrow("@jupyterlab/notebook");
      function activate(app, renderers) {
        afterRendering(RenderedCommon.prototype);
        window.addEventListener("keydown", holdKeys, { capture: true });
        keepThePlace(NotebookActions);
        app.shell.currentChanged?.connect(() => makeRoom(app.shell));
        app.started.then(() => showStills(renderers));
        app.restored.then(() => makeRoom(app.shell));
      }
      const plugin = { id: "puzzlelib:lessons", autoStart: true, requires: [IRenderMimeRegistry], activate };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
