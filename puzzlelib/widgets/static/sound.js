// Sound effects and a background tune, synthesised on the spot. Pitches are MIDI note numbers.

const EFFECTS = {
  move: [[55, 0.06]],
  undo: [[50, 0.06]],
  refused: [[41, 0.1]],
  over: [[64, 0.2], [60, 0.2], [57, 0.2], [52, 0.6]],
  win: [[72, 0.12], [76, 0.12], [79, 0.12], [84, 0.2], [81, 0.12], [84, 0.7]],
};
const BEAT_SECONDS = 0.42;
const BASS = [48, 45, 41, 43, 48, 40, 41, 43]; // one note a bar
const MELODY = [ // six beats a bar, and 0 is a rest
  76, 0, 79, 74, 72, 0, 69, 72, 76, 0, 74, 0, 72, 0, 69, 65, 69, 72, 74, 0, 0, 67, 0, 0,
  76, 79, 81, 79, 0, 76, 79, 0, 76, 71, 0, 74, 72, 69, 72, 77, 76, 72, 74, 0, 71, 67, 0, 0,
];

class Sound {
  constructor() {
    this.context = null; // made on first use, so a silent board costs nothing
    this.timer = null;
  }

  wake() {
    this.context ??= new AudioContext();
    this.context.resume();
    return this.context.currentTime;
  }

  note(pitch, start, seconds, volume, type = "triangle") {
    const frequency = 440 * 2 ** ((pitch - 69) / 12);
    const wave = new OscillatorNode(this.context, { type, frequency });
    const envelope = new GainNode(this.context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    wave.connect(envelope).connect(this.context.destination);
    wave.start(start);
    wave.stop(start + seconds);
  }

  effect({ event, points }) {
    const rise = 2 * Math.min(Math.round(Math.log2(points || 1)), 12); // big merges ring higher
    const notes = event === "merge" ? [[58 + rise, 0.06], [65 + rise, 0.14]] : EFFECTS[event];
    if (!notes) return;
    let start = this.wake();
    for (const [pitch, seconds] of notes) {
      this.note(pitch, start, seconds * 1.8, 0.16);
      start += seconds;
    }
  }

  setMusic(isOn) {
    clearInterval(this.timer);
    if (!isOn) return;
    let beat = 0;
    let start = this.wake();
    // Notes are booked a little ahead on the audio clock, because timers are not punctual.
    this.timer = setInterval(() => {
      start = Math.max(start, this.context.currentTime);
      while (start < this.context.currentTime + 0.3) {
        if (MELODY[beat]) this.note(MELODY[beat], start, 1.3, 0.035, "sine");
        if (beat % 3 === 0) this.note(BASS[Math.floor(beat / 6)] + (beat % 6 ? 7 : 0), start, 1.8, 0.03);
        beat = (beat + 1) % MELODY.length;
        start += BEAT_SECONDS;
      }
    }, 100);
  }

  close() {
    this.setMusic(false);
    this.context?.close();
  }
}
