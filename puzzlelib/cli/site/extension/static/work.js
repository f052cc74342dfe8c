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

  // Show what has been saved from elsewhere. What was typed here meanwhile is kept as a copy.
  async function catchUp() {
    const { contents } = app.serviceManager;
    const typed = (content) => JSON.stringify(content.cells?.map((cell) => cell.source) ?? content);
    for (const open of documents().filter((each) => each.isReady)) {
      const stored = await contents.get(open.path, { content: true }).catch(() => null);
      if (!stored || stored.last_modified <= open.contentsModel.last_modified) continue;
      const content = stored.type === "notebook" ? open.model.toJSON() : open.model.toString();
      const hasOwnText = open.model.dirty && typed(content) !== typed(stored.content);
      await open.revert();
      if (!hasOwnText) continue;
      const path = open.path.replace(/(\.\w+)?$/, `-other-tab-${Date.now()}$1`);
      await contents.save(path, { type: stored.type, format: stored.format, content });
      notify(`Another tab changed this file too. What you typed here is in ${path}.`, {}, "warning");
    }
  }

  // On a slow computer the next autosave starts before the last has ended, and takes its write
  // for another program's. So each waits its turn.
  const oneSaveAtATime = {
    createNew(_, open) {
      const save = open.save.bind(open);
      let last;
      open.save = () => (last = Promise.allSettled([last]).then(() => (open.isDisposed ? null : save())));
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
    for (const kind of ["Notebook", "Editor"]) app.docRegistry.addWidgetExtension(kind, oneSaveAtATime);
    app.serviceManager.contents.fileChanged.connect(() => otherTabs.postMessage({ hasSaved: true }));
    otherTabs.onmessage = ({ data }) => {
      if (data.hasSaved) catchUp();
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
