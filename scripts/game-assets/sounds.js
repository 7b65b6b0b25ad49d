// Synthesises the sounds as mono 16-bit WAV.
import { seeded } from "./palette.js";

const RATE = 11025;
const { sin, exp, min, max, PI } = Math;
const random = seeded(3);

const pitch = (note) => 440 * 2 ** ((note - 69) / 12);
const wave = (hertz, t) => sin(2 * PI * hertz * t);

/** A voice is `[start, seconds, sample(t)]`. What rings past the end wraps round, so loops are seamless. */
function wav(seconds, voices) {
  const mix = new Float32Array(Math.round(seconds * RATE));
  for (const [start, length, sample] of voices) {
    for (let index = 0; index < length * RATE; index++) {
      const t = index / RATE;
      const edge = min(1, t / 0.004, (length - t) / 0.02);
      mix[(Math.round(start * RATE) + index) % mix.length] += sample(t) * edge;
    }
  }
  const peak = mix.reduce((most, value) => max(most, Math.abs(value)), 0);
  const data = Buffer.from(Int16Array.from(mix, (value) => (value / peak) * 26000).buffer);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const format = words(16, 0x10001, RATE, RATE * 2, 0x100002);
  const parts = [
    "RIFF",
    words(36 + data.length),
    "WAVEfmt ",
    format,
    "data",
    words(data.length),
    data,
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function pluck(start, note, seconds, gain = 1) {
  const hertz = pitch(note);
  const tone = (t) => wave(hertz, t) + 0.35 * wave(2 * hertz, t) * exp(-6 * t);
  return [start, seconds, (t) => gain * tone(t) * exp((-4.5 * t) / seconds)];
}

const arpeggio = (notes, gap, ring) => notes.map((note, index) => pluck(index * gap, note, ring));

/** `brightness`, from 0 to 1, opens a low-pass filter. */
function noise(start, seconds, brightness, envelope) {
  let level = 0;
  return [start, seconds, (t) => (level += (random() * 2 - 1 - level) * brightness) * envelope(t)];
}

const knock = (start, hertz) => [start, 0.14, (t) => wave(hertz * (1 - t * 2), t) * exp(-32 * t)];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const FORMANTS = { A: [800, 1200], E: [450, 2000], O: [450, 800] };

/** Wordless speech, one vowel each 140 ms. The visemes in the content keep the same beat. */
function babble(hertz, vowels) {
  const syllables = [...vowels].map((vowel, index) => {
    const base = hertz * (1 + 0.15 * sin(index * 2.1));
    const gain = (f) =>
      FORMANTS[vowel].reduce((sum, at) => sum + exp(-(((f - at) / 220) ** 2)), 60 / f);
    const partials = times(12, (n) => [base * (n + 1), gain(base * (n + 1))]);
    const sample = (t) => partials.reduce((sum, [f, level]) => sum + level * wave(f, t), 0);
    return [index * 0.14, 0.12, (t) => sample(t) * sin((PI * t) / 0.12)];
  });
  return wav(vowels.length * 0.14, syllables);
}

const CHORDS = [
  [50, 57, 62, 65],
  [46, 53, 58, 62],
  [41, 53, 57, 60],
  [48, 55, 60, 64],
];
const TUNE = [74, 0, 77, 76, 74, 0, 70, 0, 72, 0, 69, 72, 76, 0, 72, 0];

export const SOUNDS = {
  theme: wav(12.8, [
    ...times(32, (beat) =>
      pluck(beat * 0.4, CHORDS[beat >> 3][[0, 1, 2, 3, 2, 3, 2, 1][beat % 8]], 1.6, 0.5),
    ),
    ...TUNE.flatMap((note, beat) => (note ? [pluck(beat * 0.8, note, 2.4, 0.6)] : [])),
  ]),
  coin: wav(0.45, arpeggio([83, 88], 0.07, 0.35)),
  treasure: wav(0.9, arpeggio([74, 78, 81, 86], 0.09, 0.6)),
  fanfare: wav(2.6, arpeggio([62, 66, 69, 74, 69, 74, 78, 81, 86], 0.14, 1.4)),
  alarm: wav(0.7, arpeggio([70, 69, 63], 0.12, 0.4)),
  suspicion: wav(0.3, arpeggio([67, 73], 0.08, 0.2)),
  clunk: wav(0.3, [knock(0, 260), knock(0.12, 150), noise(0, 0.1, 0.6, (t) => exp(-40 * t))]),
  chains: wav(1.5, [
    noise(0, 1.5, 0.06, (t) => 3 * sin((PI * t) / 1.5)),
    ...times(15, (link) => knock(link * 0.09, 600 + random() * 500)),
  ]),
  footsteps: wav(0.8, [knock(0, 140), knock(0.4, 120)]),
  fire: wav(2, [
    noise(0, 2.02, 0.05, () => 1),
    ...times(16, () => noise(random() * 2, 0.03, 0.9, (t) => 0.7 * exp(-120 * t))),
  ]),
  water: wav(2, [
    noise(0, 2.02, 0.4, () => 0.5),
    ...times(30, () => {
      const hertz = 500 + random() * 900;
      return [random() * 2, 0.07, (t) => 0.25 * wave(hertz * (1 + 6 * t), t) * exp(-40 * t)];
    }),
  ]),
  "keeper-voice": babble(260, "OEAEOAE"),
  "trader-voice": babble(130, "AOAEEO"),
};
