// Quiet sounds, and reading aloud by the browser's own voice. Each is off until it is switched on.

import { button, icon } from "./dom.js";

const LOUDNESS = 0.07;
const BEAT = 0.13; // seconds from one note to the next
const TUNES = {
  move: [330],
  turn: [330, 440],
  question: [587, 740],
  refusal: [196, 165],
  win: [523, 659, 784, 1047],
  loss: [392, 349, 294],
  draw: [440, 440],
};

const isOn = { sound: false, voice: false };
let audio = null;

/** Play one of the `TUNES`. */
export function chime(name) {
  if (!isOn.sound || !window.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
  (audio ??= new AudioContext()).resume();
  TUNES[name].forEach((frequency, index) => {
    const start = audio.currentTime + index * BEAT;
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + 2 * BEAT);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * BEAT);
  });
}

/** Read words aloud, in place of whatever is being read. */
export function speak(words) {
  if (!isOn.voice || !words) return;
  // Other voices would send the words, and people's names, to the browser's maker.
  const voice = speechSynthesis.getVoices().find(({ lang, localService }) => localService && lang.startsWith("en"));
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en", voice, rate: 0.9 }));
}

/** The two switches, set as this browser last left them. */
export const soundSwitches = () => [
  toggle("sound", "Sounds", () => chime("turn")),
  window.speechSynthesis &&
    toggle("voice", "Read aloud", () => (isOn.voice ? speak("I will read to you.") : speechSynthesis.cancel())),
];

function toggle(name, label, demonstrate) {
  const key = `pegbox.${name}`;
  const onclick = () => {
    isOn[name] = !isOn[name];
    element.setAttribute("aria-pressed", isOn[name]);
    demonstrate();
    ifStorageWorks(() => localStorage.setItem(key, isOn[name]));
  };
  ifStorageWorks(() => (isOn[name] = localStorage.getItem(key) === "true"));
  const element = button({ class: "action switch", "aria-pressed": `${isOn[name]}`, onclick }, icon(name), label);
  return element;
}

function ifStorageWorks(use) {
  try {
    use();
  } catch {
    // Then the switch lasts as long as the page.
  }
}
