// Preloaded into a measured process: writes its peak memory, threads included, in kB to descriptor 3.
process.on("exit", () => {
  const { writeSync } = require("node:fs");
  if (require("node:worker_threads").isMainThread)
    writeSync(3, `${process.resourceUsage().maxRSS}`);
});
