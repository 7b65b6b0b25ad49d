import { launch } from "../../scripts/browser.js";
import { drive } from "../editor/driver.js";
import { serve } from "../editor/serve.js";

/** Opens a project's level editor in a browser for as long as `work` takes, and gives it the page's driver. */
export async function withEditor(root, work) {
  const server = await serve(root);
  const browser = await launch();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    await page.goto(server.address);
    await work(drive(page));
  } finally {
    await browser.close();
    await server.stop();
  }
}
