// A page tells Python whether it is being looked at, and asks for each step of whatever plays.
// So nothing plays on unseen, and a slow page is never sent more than it can draw.

const RETRY_MS = 4000;
const AHEAD_MS = 140;
const MOST_AHEAD = 8;

class Ticks {
  // `element` is what must be in sight. Call `plan` with each answer from Python.
  constructor(model, element, signal) {
    this.model = model;
    this.element = element;
    this.page = Math.random().toString(36).slice(2, 8);
    this.isOnScreen = true;
    this.pause = null; // between ticks, while Python wants them
    this.unanswered = 0;
    this.sentAt = 0;
    this.timer = null;
    const observer = new IntersectionObserver((entries) => {
      this.isOnScreen = entries.at(-1).isIntersecting;
      this.tick();
    });
    observer.observe(element);
    document.addEventListener("visibilitychange", () => this.tick(), { signal });
    window.addEventListener("pagehide", () => this.say("gone"), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.isClosed = true;
      clearTimeout(this.timer);
      this.say("gone");
    });
  }

  get sight() {
    if (document.hidden || !isShown(this.element)) return "hidden";
    return this.isOnScreen ? "in view" : "off screen";
  }

  say(sight, times = 1) {
    send(this.model, { page: this.page, sight, times });
  }

  tick(times = 1) {
    if (this.isClosed) return;
    this.sentAt = performance.now();
    this.unanswered += times;
    this.say(this.sight, times);
    this.schedule();
  }

  plan(seconds) {
    this.pause = seconds === null || seconds === undefined ? null : 1000 * seconds;
    this.unanswered = Math.max(this.unanswered - 1, 0);
    this.schedule();
  }

  schedule() {
    clearTimeout(this.timer);
    if (this.pause === null) this.unanswered = 0; // nothing plays, so no answer is owed
    if (this.pause === null || this.isClosed) return;
    // An answer takes a while to come, so at speed the page asks a few steps ahead, and no more.
    const room = Math.min(Math.ceil(AHEAD_MS / this.pause), MOST_AHEAD) - this.unanswered;
    const pause = room > 0 && this.sight !== "hidden" ? this.pause : RETRY_MS;
    this.timer = setTimeout(() => {
      if (room <= 0) this.unanswered = 0; // they were lost
      // A message costs Jupyter's page more than a step does, so one asks for all that are due.
      const due = Math.floor((performance.now() - this.sentAt) / pause);
      this.tick(Math.max(Math.min(due, room), 1));
    }, this.sentAt + pause - performance.now());
  }
}

function send(model, message) {
  try {
    model.send(message);
  } catch {
    // The kernel is gone, which a board's notice about silence will say.
  }
}

function isShown(element) {
  return element.getClientRects().length > 0;
}

// A view is made before it is put in the page. Gives what closes it.
function whileInside(el, selector, start) {
  const closing = new AbortController();
  const timer = setInterval(() => {
    if (!el.closest(selector)) return;
    clearInterval(timer);
    start(el.closest(selector), closing.signal);
  }, 10);
  return () => {
    clearInterval(timer);
    closing.abort();
  };
}

// Asks for each frame of a stepper that is playing.
function renderTicker({ model, el }) {
  return whileInside(el, ".pz-stepper", (stepper, signal) => {
    const ticks = new Ticks(model, stepper, signal);
    model.on("change:plan", () => ticks.plan(model.get("plan").next_tick));
  });
}
