/** Makes the table's noises. Only the spoken calls are files; the rest is synthesised. */

import { find } from "../../dom.js";
import { isOn } from "../settings.js";

/** @typedef {"chow" | "pung" | "kong" | "win" | "self_draw"} Call */
/** @typedef {[hertz: number, start: number, seconds: number, volume: number][]} Partials */

/** @satisfies {Record<string, Partials>} Each is a few sine waves that die away. */
const NOISES = {
  select: [[1900, 0, 0.025, 0.12]],
  click: [
    [310, 0, 0.07, 0.3],
    [1250, 0, 0.045, 0.3],
    [2750, 0, 0.03, 0.22],
    [4300, 0.004, 0.015, 0.12],
  ],
  dice: [0, 0.07, 0.12, 0.21, 0.26, 0.38].map((start, n) => [
    2100 + 370 * (n % 3),
    start,
    0.03,
    0.2,
  ]),
  chime: [
    [784, 0.12, 0.35, 0.13],
    [1175, 0.22, 0.5, 0.11],
  ],
  warning: [[988, 0, 0.16, 0.25]],
  gold: [0, 0.07, 0.14].map((start, n) => [1976 + 330 * n, start, 0.3, 0.08]),
};

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, AudioBuffer>} */
const recordings = new Map();

/** Browsers keep a page silent until it is touched, and silence it again after a phone call. */
export function unlockOnTouch() {
  const unlock = () => {
    if (!isOn("sound") || audio?.state === "running") return;
    if (!audio) {
      audio = new AudioContext();
      loadRecordings(audio);
      // iOS lets a page speak only once it has spoken in answer to a tap.
      speak(" ");
    }
    audio.resume().catch(() => {});
  };
  // After the tap has been drawn, since opening the audio device takes a while.
  for (const type of ["click", "keyup", "change"]) addEventListener(type, () => setTimeout(unlock));
}

/** @param {keyof typeof NOISES} name */
export function play(name) {
  const context = running();
  if (!context) return;
  for (const [frequency, delay, seconds, volume] of NOISES[name]) {
    const start = context.currentTime + delay;
    const wave = new OscillatorNode(context, { frequency });
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume, start + 0.002);
    envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    wave.connect(envelope).connect(context.destination);
    wave.start(start);
    wave.stop(start + seconds);
  }
}

/** @param {Call} name */
export function call(name) {
  const context = running();
  const buffer = recordings.get(name);
  if (!context || !buffer) return;
  window.speechSynthesis?.cancel();
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}

/**
 * Say something in Mandarin, if the device has such a voice. A remote one would send it away.
 * @param {string} text
 */
export function speak(text) {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find(
    ({ lang, localService }) => localService && /^zh[-_](CN|TW|Hans)/.test(lang),
  );
  if (!voice || !isOn("sound")) return;
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(text);
  speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 1.2 }));
}

/** @param {number[]} pattern */
export function vibrate(...pattern) {
  // Chrome logs an error if the page has not been touched yet.
  if (isOn("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

function running() {
  return isOn("sound") && audio?.state === "running" ? audio : null;
}

/** @param {AudioContext} context */
function loadRecordings(context) {
  for (const { value: name, dataset } of find(".recordings").querySelectorAll("data")) {
    fetch(dataset.src ?? "")
      .then((response) => response.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes))
      .then((buffer) => recordings.set(name, buffer))
      .catch(() => {}); // The call is still shown, and play goes on without it.
  }
}
