// The state, to and from the address. It stands after the #, so no server sees it.
import { jobs } from "./jobs.js";

/**
 * @param {string} hash
 * @returns {State}
 */
export function stateIn(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const job = Object.keys(jobs).find((name) => given.has(name)) ?? "eval";
  const lane = given.get("lane") ?? "";
  return {
    job,
    text: given.get(job) ?? jobs[job].examples[0][1],
    profile: given.get("profile")?.toLowerCase() ?? "portable",
    lane: /^\d\d?$/.test(lane) ? Number(lane) : 0,
    find: given.get("find") ?? "",
  };
}

/** @param {State} state */
export function hashOf(state) {
  const parts = new URLSearchParams({ [state.job]: state.text });
  if (state.profile !== "portable") parts.set("profile", state.profile);
  if (state.lane !== 0) parts.set("lane", `${state.lane}`);
  if (state.find !== "") parts.set("find", state.find);
  // Forums take these for markup, or for the end of a sentence.
  return `#${`${parts}`.replace(/[*_]|[.-]$/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)}`;
}
