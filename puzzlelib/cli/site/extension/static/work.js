// The page's side of the site: the first lesson, the "My work" menu, and notices about storage and
// new editions. `_browser.py` does the work of the menu. This is small enough to need no build step.
(() => {
  const config = () => JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const SITE = new URL("../", location.href);
  const wantsFirstPage = !new URLSearchParams(location.search).has("path");
  const otherTabs = new BroadcastChannel(`puzzlelib ${SITE.pathname}`);
  let app;

  const documents = () => [...app.shell.widgets("main")].map((tab) => tab.context).filter(Boolean);
  const notify = (message, options = {}, type = "info") =>
    app.commands.execute("apputils:notify", { message, type, options: { autoClose: false, ...options } });
  const button = (label, command) => ({ actions: [{ label, commandId: command }] });

  // A kernel of its own, since the lesson's may be busy or stuck in a loop.
  async function inPython(waiting, call) {
    const notice = await notify(waiting, {}, "in-progress");
    let kernel;
    try {
      await Promise.all(documents().map((open) => open.model.dirty && open.save()));
      kernel = await app.serviceManager.kernels.startNew({ name: "python" });
      const future = kernel.requestExecute({ code: `from puzzlelib.cli import _browser\nprint(_browser.${call})` });
      let printed = "";
      future.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
      const { content } = await future.done;
      if (content.status !== "ok") throw new Error(content.evalue);
      return printed.trim();
    } catch (error) {
      notify(`That did not work. ${error.message}`, {}, "error");
    } finally {
      app.commands.execute("apputils:dismiss-notification", { id: notice });
      kernel?.shutdown();
    }
  }

  async function download() {
    const packed = await inPython("Packing your work…", "pack()");
    if (!packed) return;
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const link = { href: URL.createObjectURL(new Blob([bytes])), download: "my-lessons.zip" };
    Object.assign(document.createElement("a"), link).click();
  }

  function bringBack() {
    const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".zip" });
    const reader = new FileReader();
    chooser.onchange = () => reader.readAsDataURL(chooser.files[0]);
    reader.onload = () => change("Unpacking your work…", `unpack("${reader.result.split(",")[1] ?? ""}")`);
    chooser.click();
  }

  async function change(waiting, call) {
    const report = await inPython(waiting, call);
    await catchUp();
    otherTabs.postMessage({ hasSaved: true });
    app.commands.execute("filebrowser:refresh");
    if (report) notify(report, {}, "success");
  }

  // One tab at a time reads a file and writes it back. A page without https has no locks.
  const inTurn = (job) => navigator.locks?.request(otherTabs.name, job) ?? job();
  const catchUp = () => inTurn(() => Promise.all(documents().map(takeIn)));

  const agreed = new WeakMap(); // for each open file, what it held when last read or written here
  const contentOf = (open) => (open.model.cells ? open.model.toJSON() : open.model.toString());
  const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
  const sourceOf = (cell) => [cell.source].flat().join("");
  const typedIn = (content) => content.cells?.map(sourceOf) ?? content;
  const layoutOf = ({ cells, metadata }) => [metadata?.puzzlelib, cells?.map((cell) => [cell.id, cell.cell_type])];

  // Show what has been saved from elsewhere. Whatever that replaces of this tab's typing is kept as a copy.
  async function takeIn(open) {
    const { contents } = app.serviceManager;
    const stored = agreed.has(open) && (await contents.get(open.path, { content: true }).catch(() => null));
    if (!stored || open.isDisposed || stored.last_modified <= open.contentsModel.last_modified) return;
    const [before, ours, theirs] = [agreed.get(open), contentOf(open), stored.content];
    if (!differ(before, theirs)) return;
    let hasLostText;
    if (ours.cells && [ours, theirs].every((each) => !differ(layoutOf(each), layoutOf(before)))) {
      hasLostText = mergeCells(open.model, before.cells, ours.cells, theirs.cells);
    } else {
      hasLostText = [before, theirs].every((each) => differ(typedIn(each), typedIn(ours)));
      await open.revert();
    }
    agreed.set(open, theirs);
    if (!hasLostText) return;
    const path = open.path.replace(/(\.\w+)?$/, `-other-tab-${Date.now()}$1`);
    await contents.save(path, { type: stored.type, format: stored.format, content: ours });
    notify(`Another tab changed this file too. What you typed here is in ${path}.`, {}, "warning");
  }

  // In place, so that the cursor and a running cell are left alone. Tells whether both typed in one cell.
  function mergeCells(model, before, ours, theirs) {
    const wasDirty = model.dirty;
    let hasClashed = false;
    model.sharedModel.cells.forEach((cell, index) => {
      const [old, own, other] = [before, ours, theirs].map((cells) => cells[index]);
      if (sourceOf(other) !== sourceOf(old) && sourceOf(other) !== sourceOf(own)) {
        hasClashed ||= sourceOf(own) !== sourceOf(old);
        cell.setSource(sourceOf(other));
      }
      if (differ(other.outputs, old.outputs) && !differ(own.outputs, old.outputs)) {
        cell.setOutputs(other.outputs);
        cell.execution_count = other.execution_count;
      }
    });
    model.dirty = wasDirty;
    return hasClashed;
  }

  // JupyterLab would write over what another tab saved a moment ago, or else ask which text to lose.
  const carefulSaving = {
    createNew(_, open) {
      open.ready.then(() => agreed.has(open) || agreed.set(open, contentOf(open)));
      const save = open.save.bind(open);
      open.save = () =>
        inTurn(async () => {
          await takeIn(open);
          if (open.isDisposed) return;
          const content = contentOf(open);
          open.lastModifiedCheckMargin = Infinity;
          await save();
          agreed.set(open, content);
        });
    },
  };

  const seen = new Set();
  async function lookForNewEdition(open) {
    if (!open?.path.endsWith(".ipynb") || seen.has(open.path)) return;
    seen.add(open.path);
    await open.ready;
    const published = await fetch(new URL(`files/${encodeURIComponent(open.path)}`, SITE), { cache: "no-cache" });
    const cells = (stamp) => `${Object.entries(stamp?.cells ?? {}).sort()}`;
    if (published.ok && cells((await published.json()).metadata.puzzlelib) !== cells(open.model.getMetadata("puzzlelib"))) {
      notify("This lesson has a new edition. Your answers will be kept.", button("Update", "puzzlelib:update"));
    }
  }

  async function askToKeepTheWork() {
    if (!navigator.serviceWorker) {
      notify("Python cannot reach your files here. Use an https address, in a window that is not private.", {}, "error");
    } else if (!(await navigator.storage?.persist?.())) {
      const warning = "This browser has not promised to keep your work. Download it when you stop.";
      notify(warning, { ...button("Download", "puzzlelib:download"), autoClose: 20000 }, "warning");
    }
  }

  async function activate(lab) {
    app = lab;
    app.commands.addCommand("puzzlelib:download", { label: "Download My Work", execute: download });
    app.commands.addCommand("puzzlelib:bring-back", { label: "Bring My Work Back…", execute: bringBack });
    app.commands.addCommand("puzzlelib:update", { label: "Update the Lessons", execute: () => change("Updating…", "update_lessons()") });
    for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, carefulSaving);
    app.serviceManager.contents.fileChanged.connect(() => otherTabs.postMessage({ hasSaved: true }));
    otherTabs.onmessage = ({ data }) => {
      if (data.hasSaved) catchUp();
      if (data.loading) notify(`Python is loading ${data.loading}, which takes a moment.`, { autoClose: 10000 });
      if (data.trouble) notify(`Scores and autosaves are not being kept: ${data.trouble}`, {}, "error");
    };
    app.shell.currentChanged.connect((_, { newValue }) => lookForNewEdition(newValue?.context));
    await app.restored;
    const hasPlace = performance.getEntriesByType("navigation")[0]?.type === "reload" && documents().length;
    if (wantsFirstPage && !hasPlace) await app.commands.execute("docmanager:open", { path: config().puzzlelibFirstPage });
    askToKeepTheWork();
  }

  // What JupyterLab asks of a prebuilt extension.
  const plugin = { id: "puzzlelib-site:work", autoStart: true, activate: (lab) => void activate(lab) };
  (window._JUPYTERLAB ??= {})["puzzlelib-site"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
