// Builds the sample game, serves it on the loopback address and opens it, unless given --no-open.
import { preview } from "vite";
import { buildGame, viteConfig } from "./build-game.js";

await buildGame();
// The port stays the same where it is free, since a browser keeps the saved game by address.
const server = await preview({
  ...viteConfig(),
  appType: "mpa",
  preview: { host: "127.0.0.1", port: 4173, open: !process.argv.includes("--no-open") },
});
console.log(`\nThe game is at ${server.resolvedUrls.local[0]}\nCtrl+C stops it.`);
