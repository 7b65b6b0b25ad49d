// Preloaded into a process, it makes the Nth write to the disk go wrong halfway: by SIGKILL or by an error.
const fs = require("node:fs");

const [fate, nth] = process.env.SABOTAGE.split(":");
const { writeFileSync, readFileSync } = fs;
const halves = {
  writeFileSync: (file, bytes) => writeFileSync(file, bytes.slice(0, bytes.length >> 1)),
  copyFileSync: (from, to) => halves.writeFileSync(to, readFileSync(from)),
  renameSync() {},
  mkdirSync() {},
};
let count = 0;
for (const [name, half] of Object.entries(halves)) {
  const whole = fs[name];
  fs[name] = (...args) => {
    if (++count !== Number(nth)) return whole(...args);
    half(...args);
    if (fate === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
  };
}
