// Runs the core apart from the page, so that a long question cannot freeze it.
import load from "./core.js";

const loading = load();

addEventListener("message", async ({ data }) => {
  try {
    const core = await loading;
    postMessage("started");
    const request = core.stringToNewUTF8(data);
    postMessage(JSON.parse(core.UTF8ToString(core._bitoracle_ask(request))));
    core._free(request);
  } catch (error) {
    reportError(error);
  }
});
