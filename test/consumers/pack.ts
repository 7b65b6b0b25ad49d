// Packs the built package once for the whole run. Tests get the file as `TARBALL` from harness.ts.
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";

export default function pack({ provide }: TestProject) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-"));
  execSync(`npm pack --ignore-scripts --pack-destination "${folder}"`, { stdio: "pipe" });
  provide("tarball", path.join(folder, fs.readdirSync(folder)[0]));
  return () => fs.rmSync(folder, { recursive: true, force: true });
}
