// A real git repository whose merge driver is this process, which saves starting Node for each file.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import type { Duplex } from "node:stream";
import { mergeFiles } from "../../../project/commands/merge.js";
import { createProject } from "../../support/project.js";

const SETTINGS = `[user]\nname = Test\nemail = test@example.com\n[gc]\nauto = 0\n[maintenance]\nauto = false
[merge "reflectory"]\ndriver = "echo %O %A %B %P >&3; read status <&3; exit $status"
[merge "kept"]\ndriver = true\n`;

export function createRepository() {
  const project = createProject();
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const options = { cwd: project.root, env };
  const git = (args: string[], input = "") =>
    execFileSync("git", args, { ...options, input, encoding: "utf8", stdio: "pipe" });
  git(["init"]);
  fs.appendFileSync(project.path(".git/config"), SETTINGS);
  project.write({
    ".git/info/attributes": "content/*.json merge=reflectory\n*.lock.json merge=kept\n",
  });

  return {
    git,
    content: () => project.snapshot("content"),
    /** Replaces all history. Each branch starts at `base`, and a commit's message is its place there. */
    write(base, branches: Record<string, object[]>) {
      const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
      const commit = (branch, message, files, extra = "") =>
        `commit refs/heads/${branch}\n${extra.startsWith("mark") ? extra : ""}committer Test <test@example.com> 1 +0000\n` +
        `${data(message)}${extra.startsWith("from") ? extra : ""}deleteall\n` +
        Object.entries(files)
          .map(([name, text]) => `M 644 inline ${name}\n${data(text)}`)
          .join("");
      const commits = Object.entries(branches).flatMap(([branch, all]) =>
        all.map((files, at) =>
          commit(branch, `${at} ${branch}`, files, at === 0 ? "from :1\n" : ""),
        ),
      );
      git(["fast-import", "--force"], commit("base", "base", base, "mark :1\n") + commits.join(""));
    },
    /** Runs a command on a fresh checkout of `start`, and gives its status and the driver's conflicts. */
    run(start: string, args: string[]): Promise<{ status: number | null; conflicts: string[] }> {
      project.remove(".git/rebase-merge");
      git(["checkout", "--force", "--detach", start]);
      const child = spawn("git", args, {
        ...options,
        stdio: ["ignore", "ignore", "ignore", "pipe"],
      });
      const driver = child.stdio[3] as Duplex;
      const conflicts: string[] = [];
      return new Promise((resolve, reject) => {
        driver.on("data", (line) => {
          try {
            const [base, ours, theirs, name] = String(line)
              .trim()
              .split(" ")
              .map((file) => project.path(file));
            const result = mergeFiles({ base, ours, theirs }, name);
            if (result.by !== "field") throw new Error("It was merged by lines");
            conflicts.push(...result.conflicts.map(({ path, message }) => `${path}: ${message}`));
            driver.write(result.isClean ? "0\n" : "1\n");
          } catch (error) {
            driver.end("1\n");
            reject(error);
          }
        });
        child.on("close", (status) => resolve({ status, conflicts }));
      });
    },
  };
}
