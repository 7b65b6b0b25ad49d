import type { Color } from "reflectory";
import type { Skin } from "../definitions/game.js";

export function applySkin({ style }: HTMLElement, skin: Skin): void {
  const css = ({ r, g, b, a }: Color): string => `color(srgb ${r} ${g} ${b} / ${a})`;
  style.setProperty("--panel", css(skin.panel));
  style.setProperty("--text", css(skin.text));
  style.setProperty("--accent", css(skin.accent));
  style.setProperty("--font", skin.font);
}

// Sizes follow the game's own box, which in the editor is much smaller than the window.
export const STYLE = `
:host { position: absolute; inset: 0; container-type: size; overflow: hidden; pointer-events: none }
div { box-sizing: border-box }
:host > div {
  position: absolute; color: var(--text); font: max(10px, min(2.5cqh, 1.8cqw)) / 1.35 var(--font);
  transition: opacity .35s, visibility .35s;
}
.gone { opacity: 0; visibility: hidden }
h1, h2, p, ul { margin: 0; padding: 0 }
h1 { font-size: 3em; line-height: 1.1; color: var(--accent) }
h2 { font-size: 1em; color: var(--accent) }
kbd {
  margin-right: .45em; padding: .1em .45em; border-radius: .3em;
  background: var(--text); color: rgb(from var(--panel) r g b / 1); font: bold .85em system-ui, sans-serif;
}
.item, .errand, .notice, .prompt, .dialogue, .title, .card {
  background: var(--panel); border: 1px solid rgb(from var(--accent) r g b / .45); border-radius: .7em;
  padding: .45em .9em; box-shadow: 0 .2em .6em #0006;
}
.items { top: 1em; left: 1em; display: grid; gap: .4em; justify-items: start }
.item { display: flex; gap: .5em; align-items: center; padding: .3em .9em .3em .5em }
.item img { width: 1.6em; height: 1.6em }
.item:first-child { font-size: 1.35em; font-weight: bold; color: var(--accent) }
.errand { top: 1em; right: 1em; max-width: 45% }
.errand h2 { font-size: .7em; letter-spacing: .15em; text-transform: uppercase }
.notice, .prompt, .dialogue, .title { left: 50%; translate: -50%; width: max-content; max-width: 90% }
.notice { top: 18%; font-style: italic; text-align: center }
.prompt { bottom: 14% }
.title { bottom: 3%; padding: .6em 2em .9em; text-align: center }
.title h1 { font-size: 2.3em }
.title .keys { margin-top: .7em; font-size: .85em }
.keys { display: flex; gap: .5em 1.3em; flex-wrap: wrap; justify-content: center }
:host > .keys { bottom: 0; right: 0; padding: .5em 1em; border-radius: .7em 0 0; background: var(--panel); zoom: .72 }

.dialogue { bottom: 7%; width: 36em; padding: .9em; display: flex; gap: 1em; align-items: center }
.portrait { position: relative; flex: none; width: 6em; height: 6em; border-radius: .5em; background: #8878a855 }
.portrait img { width: 100%; height: 100% }
.mouth { position: absolute; left: 50%; top: 69%; translate: -50% -50%; width: 12%; height: 2%; border-radius: 45%; background: #6d2733 }
.mouth[data-shape=A] { height: 11% }
.mouth[data-shape=E] { width: 17%; height: 5% }
.mouth[data-shape=O] { width: 8%; height: 9% }
.speech { flex: 1; align-self: start }
.speech > kbd { position: absolute; right: .6em; bottom: .8em }
li { list-style: none; margin-top: .15em; padding: .05em .5em; border-radius: .3em }
li[aria-current] { background: var(--accent); color: rgb(from var(--panel) r g b / 1) }

.blackout { inset: 0; background: #1a0d1c }
:host > .blackout:not(.gone) { transition: none }
.ending { inset: 0; display: grid; place-items: center; background: #120f2288 }
.card { width: 34em; max-width: 94%; padding: 1em; text-align: center; display: grid; gap: .7em }
.card h1 { font-size: 2em }
.card img { width: 100%; border-radius: .4em }
.score { display: flex; justify-content: space-evenly }
.score b { display: block; font-size: 1.5em; color: var(--accent) }
`;
