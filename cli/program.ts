import { createRequire } from "node:module";
import { Command, CommanderError, Option, type OptionValues } from "commander";
import { ExitCode } from "./exit-code.js";

const EXIT_CODES = `
Exit codes:
  0  success
  1  generated files are out of date, a change loses data, or content is invalid
  2  an error in the source, the configuration, the output folder or the command line`;

interface CommandModule {
  run(options: OptionValues, ...args: string[]): ExitCode | Promise<ExitCode>;
}

/** Runs the command that the arguments name. Each command's module is loaded only if it runs. */
export async function runProgram(args: string[]): Promise<ExitCode> {
  const { version } = createRequire(import.meta.url)("reflectory/package.json");
  let exitCode: ExitCode = ExitCode.ok;

  const program = new Command("reflectory")
    .description("Generates parameter vectors, serializers and editor widgets for marked classes.")
    .version(version)
    .option("--config <file>", "the configuration (default: reflectory.config.json, if it exists)")
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("afterAll", EXIT_CODES)
    .showHelpAfterError("Run reflectory --help for usage.")
    .exitOverride();
  const command = (name: string, load: (options: OptionValues) => Promise<CommandModule>) =>
    program.command(name).action(async function (this: Command): Promise<void> {
      const { run } = await load(this.opts());
      exitCode = await run(this.optsWithGlobals(), ...this.processedArgs);
    });

  command("init", () => import("./init.js")).description(
    "set up a project: configuration, scripts, decorators and git",
  );

  command("generate", ({ watch }) => (watch ? import("./watch.js") : import("./generate.js")))
    .description("write the bindings of the marked classes")
    .option("--check", "write nothing, and print a diff of what is out of date")
    .addOption(new Option("--watch", "generate again after every change").conflicts("check"));

  command("python", () => import("./python.js")).description(
    "run the Python scripts, record their classes, and generate",
  );

  command("lock", () => import("./lock.js"))
    .description("record the schema, so that later changes can be checked against it")
    .option("--accept", "record it even though a change loses saved data")
    .option("--against <git-ref>", "refuse, or accept, the breaks since that ref too");

  command("check", () => import("./check.js"))
    .description("fail on stale output, on a change that loses data and on invalid content")
    .option("--against <git-ref>", "check against the lock at that ref too")
    .option("--deny-warnings", "fail on a warning too, such as an unknown key in a document")
    .addOption(
      new Option("--format <format>", "add annotations for GitHub").choices(["text", "github"]),
    );

  command("diff", () => import("./diff.js"))
    .description("say in words how the schema differs from the lock")
    .argument("[git-ref]", "use the lock at that ref")
    .addOption(new Option("--format <format>", "the output").choices(["text", "markdown", "json"]));

  command("migrate", () => import("./migrate.js"))
    .description("rewrite the content to today's schema, all files or none")
    .option("--dry-run", "write nothing, and list the files that would change");

  command("keep", () => import("./keep.js"))
    .description("write tuned values into the fields' initializers, all files or none")
    .argument("<file>", "a list of changes, as the inspector copies it");

  command("build", () => import("./build.js"))
    .description("write classes.bin, game.bin and resources/, from which a game boots")
    .option("--out <folder>", "where to write them (default: build, in the project)");

  command("editor", () => import("./editor.js"))
    .description("open the level editor in the browser")
    .option("--port <number>", "the port on 127.0.0.1 (default: 5280, or the next that is free)")
    .option("--no-open", "only print the address");

  command("merge", () => import("./merge.js"))
    .description("merge documents by object and field into <ours>, as a git merge driver")
    .argument("<base>", "the common ancestor: git's %O")
    .argument("<ours>", "the current branch's version: %A")
    .argument("<theirs>", "the other branch's version: %B")
    .argument("[name]", "what to call the file in messages: %P");

  command("json-schema", () => import("./json-schema.js"))
    .description("print the JSON Schema of content files, with this project's classes")
    .argument("[data-file]", "print the schema of just this data file");

  command("model", () => import("./model.js")).description("print the scanned model as JSON");

  command("limon", () => import("./limon.js"))
    .description("print the parameter lists of a Limon engine file as JSON")
    .argument("<file>", "a map, pipeline, node graph or options file");

  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    return error.exitCode === 0 ? ExitCode.ok : ExitCode.error;
  }
}
