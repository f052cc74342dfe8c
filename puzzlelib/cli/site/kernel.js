// JupyterLite loads this in each kernel's worker, in place of Pyodide's own module. It does what
// Python cannot wait for, and lends `_browser.py` the games and an alarm clock.
import * as real from "PYODIDE_FOLDER/pyodide.mjs";

const SITE = new URL("../../", import.meta.url);
const SIGALRM = 14;
const channel = new BroadcastChannel(`puzzlelib ${SITE.pathname}`); // to the pages and other kernels

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// One record a game, so that two tabs never write over each other. Each tells the other at once.
async function openGames() {
  const news = new Map();
  channel.onmessage = ({ data }) => data.game && news.set(data.game, data.text);
  const opening = indexedDB.open(channel.name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("games", { keyPath: "game" });
  const database = await finished(opening);
  const stored = await finished(database.transaction("games").objectStore("games").getAll());
  for (const { game, text } of stored) if (!news.has(game)) news.set(game, text);
  return {
    takeNews() {
      const taken = JSON.stringify(Object.fromEntries(news));
      news.clear();
      return taken;
    },
    put(game, text) {
      const transaction = database.transaction("games", "readwrite");
      transaction.onabort = () => channel.postMessage({ trouble: `${transaction.error?.message}` });
      const games = transaction.objectStore("games");
      text ? games.put({ game, text }) : games.delete(game);
      transaction.commit(); // now, and not when Python next rests
      channel.postMessage({ game, text });
    },
  };
}

// Running Python keeps reading item 0 of its "interrupt buffer", for the number of a signal.
const alarm = {
  due: Infinity,
  every: Infinity,
  get 0() {
    if (this.due === Infinity || performance.now() < this.due) return 0;
    this.due = performance.now() + this.every;
    return SIGALRM;
  },
  set 0(_) {},
  start(seconds, interval) {
    this.due = seconds ? performance.now() + 1000 * seconds : Infinity;
    this.every = 1000 * interval || Infinity;
  },
};

export async function loadPyodide(options) {
  const [pyodide, packages, games] = await Promise.all([
    real.loadPyodide({
      ...options,
      indexURL: new URL("PYODIDE_FOLDER/", import.meta.url).href,
      packages: ["ipython", "micropip", "pillow", "platformdirs", "typing-extensions"],
      env: { PYTHONSTARTUP: "/tmp/start.py" },
    }),
    fetch(new URL("packages.zip", import.meta.url), { cache: "no-cache" }),
    openGames(),
  ]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(await packages.arrayBuffer(), "zip", { extractDir });
  // Each look in the learner's folder is a round trip to the page, so imports look there last.
  pyodide.runPython("import sys; sys.path.sort(key=lambda folder: not folder)");
  pyodide.setInterruptBuffer(alarm);
  const announce = (loading) => channel.postMessage({ loading });
  pyodide.registerJsModule("puzzlelib_host", { games, alarm, announce, site: SITE.href });
  pyodide.FS.writeFile("/tmp/start.py", "__import__('puzzlelib.cli._browser').cli._browser.start()");
  return pyodide;
}
