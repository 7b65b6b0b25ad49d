import { spawn } from "node:child_process";
import path from "node:path";
import { errorCause, isWithin, realPath, Stop, type Project } from "../../../generator/internal.js";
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
export async function keepRecorded(
  project: Project,
  record: string,
  onStop: (stop: Stop) => void,
): Promise<void> {
  const { watch } = await import("chokidar");
  const watcher = watch(project.content, {
    ignoreInitial: true,
    persistent: false,
    ignorePermissionErrors: true,
    // A save can be several writes, and each would repeat the script's errors.
    awaitWriteFinish: { stabilityThreshold: 200 },
  });
  watcher.on("error", (error) => {
    const message = `The scripts cannot be watched: ${errorCause(error)}`;
    onStop(new Stop("RF820", message, "Run `reflectory python` after each change to them."));
  });
  await new Promise<void>((resolve) => watcher.once("ready", resolve));

  /** The real paths of the manifest and the scripts. Without a manifest, any file may become it. */
  let inputs: string[] | undefined;
  async function refresh(): Promise<void> {
    try {
      const content = readContent(project.content, [project.lock]);
      const manifest = manifestIn(content);
      // Noted before the scripts are read, so that mending an unreadable script is noticed.
      const scripts = listScripts(content).map((each) => path.join(project.content, each.location));
      inputs = manifest && [manifest.file, ...scripts.map(realPath)];
      watcher.add(scripts.filter((file) => !isWithin(project.content, file)));
      if (!isRecorded(record, findScripts(project.content, content))) await runCommand(project);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      onStop(error);
    }
  }
  let latest = refresh();
  watcher.on("all", (_, file) => {
    if (!inputs || inputs.includes(realPath(file))) latest = latest.then(refresh);
  });
  return latest;
}
