import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Stop, type Project } from "../../../generator/internal.js";
import { commandArguments, readContent } from "../../../project/index.js";
import { findScripts, listScripts, manifestIn } from "./find.js";
import { isRecorded } from "./record.js";

/** In a process of its own, which a script can neither block nor end. It prints its own errors. */
function runCommand(project: Project): Promise<unknown> {
  const args = commandArguments(project, "python");
  const child = spawn(process.execPath, args, { cwd: project.root, stdio: ["ignore", 2, 2] });
  return new Promise((done) => child.on("error", done).on("exit", done));
}

/**
 * Records the scripts if they have changed, and again after each change to them or to the manifest.
 * After an error the last record stands. It does not keep the process running.
 */
export function keepRecorded(
  project: Project,
  record: string,
  onStop: (stop: Stop) => void,
): Promise<void> {
  const watched = new Set<string>();
  let latest: Promise<void>;

  const watch = (file: string): void => {
    if (watched.has(file)) return;
    watched.add(file);
    fs.watchFile(file, { interval: 500, persistent: false }, (now, before) => {
      // Node also calls this at the start, for a file that is missing.
      if (now.nlink > 0 || before.nlink > 0) latest = latest.then(refresh);
    });
  };
  async function refresh(): Promise<void> {
    try {
      const content = readContent(project.content, [project.lock]);
      watch(manifestIn(content)?.file ?? project.content);
      // Before they are read, so that mending one that cannot be is noticed.
      for (const { location } of listScripts(content)) watch(path.join(project.content, location));
      if (!isRecorded(record, findScripts(project.content, content))) await runCommand(project);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      onStop(error);
    }
  }
  return (latest = refresh());
}
