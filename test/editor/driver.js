// What a designer does with the mouse and the keys. Everything is found by its role and its name.

/** @param {import("playwright-core").Page} page */
export function drive(page) {
  const named = (name) => ({ name, exact: true });
  const panel = (name) => page.getByRole("region", named(name)).and(page.locator(".panel"));
  const ui = {
    page,
    panel,
    button: (name, within = page) => within.getByRole("button", named(name)),
    entity: (name) => page.getByRole("treeitem", named(name)),
    entities: () => page.getByRole("treeitem").evaluateAll((all) => all.map((e) => e.ariaLabel)),
    tile: (name) => page.locator(".tiles").getByRole("option", named(name)),
    section: (name) => panel("Inspector").locator(`.section[aria-label="${name}"]`),
    field: (section, name) => ui.section(section).getByLabel(name, { exact: true }).first(),
    tab: (name) => page.locator(".dv-tab").getByText(name, { exact: true }).click(),
    item: (name) => page.getByRole("menuitem", named(name)).click(),
    async menu(name, item) {
      await ui.button(name, page.getByRole("navigation")).click();
      await ui.item(item);
    },
    async contextMenu(target, item) {
      await target.click({ button: "right" });
      await ui.item(item);
    },
    async type(box, text) {
      await box.fill(text);
      await box.press("Enter");
    },
    /** Answers the dialog that asks for a name. */
    name: (text) => ui.type(page.getByRole("dialog").getByLabel("Name", { exact: true }), text),
    answer: (label) => ui.button(label, page.getByRole("dialog")).click(),
    /** Takes the first match in the open picker. */
    pick: (text) => ui.type(page.locator(".picker input"), text),
    async create(what, name) {
      await ui.menu("Create", what);
      await ui.type(page.getByLabel("New name"), name);
    },
    async addComponent(search) {
      await ui.button("Add component").click();
      await ui.pick(search);
    },
    unsaved: () => page.locator("header").getByText("Unsaved changes"),
    async save() {
      await page.keyboard.press("Control+s");
      await ui.unsaved().waitFor({ state: "detached" });
    },
    /** Drops files from outside the browser, each as its name and its bytes. */
    async dropFiles(target, files) {
      const dataTransfer = await page.evaluateHandle(
        (all) => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of all) {
            transfer.items.add(new File([new Uint8Array(bytes)], name));
          }
          return transfer;
        },
        files.map(([name, bytes]) => [name, [...bytes]]),
      );
      await target.dispatchEvent("drop", { dataTransfer });
    },
    ready: () => page.getByRole("tree").waitFor({ timeout: 120_000 }),
  };
  return ui;
}
