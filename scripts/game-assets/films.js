// The ending, as an animated SVG: a ship comes home by the beacon.
import { PALETTE as P, seeded } from "./palette.js";

const random = seeded(5);
const stars = Array.from({ length: 30 }, () => {
  const [x, y, r] = [random() * 480, random() * 90, 0.4 + random() * 0.7].map((n) => n.toFixed(1));
  return `<circle cx="${x}" cy="${y}" r="${r}"/>`;
});

const swell = (
  y,
  color,
  seconds,
) => `<path fill="${color}" d="M-60 ${y}${"l30-5 30 5".repeat(10)}V180H-60z">
<animateTransform attributeName="transform" type="translate" to="60 0" dur="${seconds}s" repeatCount="indefinite"/></path>`;

export const FILMS = {
  homecoming: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 180">
<linearGradient id="sky" x2="0" y2="1"><stop stop-color="#221f4a"/><stop offset=".5" stop-color="${P.plum}"/><stop offset=".8" stop-color="#f0a37d"/></linearGradient>
<linearGradient id="beam"><stop stop-color="${P.gold}" stop-opacity="0"/><stop offset="1" stop-color="${P.cream}" stop-opacity=".85"/></linearGradient>
<path fill="url(#sky)" d="M0 0h480v180H0z"/><g fill="${P.cream}">${stars.join("")}</g>
${swell(136, "#35558c", 7)}
<path fill="url(#beam)" d="M390 52 20 20v90z"><animateTransform attributeName="transform" type="rotate" values="4 390 52;-9 390 52;4 390 52" dur="5s" repeatCount="indefinite"/></path>
<path fill="${P.rock}" d="m325 160 25-42 30-10 40 4 35 48z"/><path fill="${P.cream}" d="m375 114 5-52h20l5 52z"/>
<path fill="${P.red}" d="m377 96 1.500-16h23l1.500 16zM376 44l14-14 14 14z"/><path fill="${P.gold}" d="M381 44h18v18h-18z"/>
<g><path fill="${P.woodDark}" d="m-34 136 12 16h44l14-18zM-1 84h2v54h-2z"/><path fill="${P.cream}" d="M3 86v44h28zM-3 96v35h-24z"/><path fill="${P.red}" d="M0 78v7l-13-3z"/>
<animateTransform attributeName="transform" type="translate" from="50 0" to="280 0" dur="9s" fill="freeze"/></g>
${swell(150, "#284273", 5)}
${swell(166, "#1d3059", 3.5)}
</svg>
`,
};
