// A page tells Python whether it is being looked at, and asks for each step of whatever plays.
// So nothing plays on unseen, and a slow page is never sent more than it can draw.

const RETRY_MS = 4000;

class Ticks {
  // `element` is what must be in sight. Call `plan` with each answer from Python.
  constructor(model, element, signal) {
    this.model = model;
    this.element = element;
    this.page = Math.random().toString(36).slice(2, 8);
    this.isOnScreen = true;
    this.isWanted = false;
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

  say(sight) {
    send(this.model, { page: this.page, sight });
  }

  tick() {
    clearTimeout(this.timer);
    if (this.isClosed) return;
    this.sentAt = performance.now();
    this.say(this.sight);
    if (this.isWanted) this.timer = setTimeout(() => this.tick(), RETRY_MS); // it may be lost
  }

  plan(seconds) {
    clearTimeout(this.timer);
    this.isWanted = seconds !== null && seconds !== undefined;
    if (!this.isWanted || this.isClosed) return;
    const pause = this.sight === "hidden" ? RETRY_MS : 1000 * seconds;
    this.timer = setTimeout(() => this.tick(), this.sentAt + pause - performance.now());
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
