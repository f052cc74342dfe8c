// A saved notebook refers to widgets that died with their kernel, and Jupyter draws each one as
// "Error displaying widget: model not found". This extension draws the picture that was saved with
// the widget instead, and says what to do. It is small enough to need no build step.
(() => {
  const WIDGET = "application/vnd.jupyter.widget-view+json";

  function showStills(renderers) {
    const widgetRenderer = renderers.getFactory(WIDGET) && renderers.createRenderer(WIDGET);
    if (!widgetRenderer) return;
    const methods = Object.getPrototypeOf(widgetRenderer);
    const renderWidget = methods.renderModel;
    methods.renderModel = async function (output) {
      await renderWidget.call(this, output);
      if (!this.node.children.length && this.node.textContent.includes("model not found")) {
        await drawStill(this.node, output, renderers);
      }
    };
  }

  async function drawStill(node, output, renderers) {
    const advice = document.createElement("p");
    advice.textContent = "This is not running yet. To use it, choose Run All Cells in the Run menu.";
    advice.style = "margin: 4px 0; font-style: italic; color: var(--jp-content-font-color2)";
    node.replaceChildren(advice);
    const pictures = Object.entries(output.data).filter(([type]) => type !== WIDGET && type !== "text/plain");
    const type = renderers.preferredMimeType(Object.fromEntries(pictures), output.trusted ? "any" : "ensure");
    if (!type) return;
    const still = renderers.createRenderer(type);
    await still.renderModel(output);
    node.prepend(still.node);
  }

  // What JupyterLab asks of a prebuilt extension: `init` is lent its modules, and `get` gives ours.
  let lent;
  (window._JUPYTERLAB ??= {}).puzzlelib = {
    init(modules) {
      lent = modules;
    },
    async get() {
      const [rendermime] = Object.values(lent["@jupyterlab/rendermime"]);
      const { IRenderMimeRegistry } = (await rendermime.get())();
      const plugin = {
        id: "puzzlelib:stills",
        autoStart: true,
        requires: [IRenderMimeRegistry],
        activate: (app, renderers) => void app.started.then(() => showStills(renderers)),
      };
      return () => ({ __esModule: true, default: plugin });
    },
  };
})();
