// Questions to the core, one at a time.

const patienceInMilliseconds = 250;

/** @typedef {{question: Question, isWanted: () => boolean, reply: (view: any) => void}} Turn */

/** @type {Turn[]} The first is being answered. */
const turns = [];
/** @type {Worker | undefined} */
let worker;
let watch = 0;

/**
 * Gives undefined if the answer is no longer wanted. A long run is then stopped.
 * @template Answer
 * @param {Question} question
 * @param {() => boolean} isWanted
 * @returns {Promise<Answer | undefined>}
 */
export function ask(question, isWanted = () => true) {
  return new Promise((reply) => {
    if (turns.push({ question, isWanted, reply }) === 1) sendNext();
  });
}

function sendNext() {
  while (turns.length > 0 && !turns[0].isWanted()) turns.shift()?.reply(undefined);
  if (turns.length === 0) return;
  worker ??= startWorker();
  const { question } = turns[0];
  worker.postMessage(JSON.stringify({ ...question, text: question.text?.toWellFormed() }));
}

function startWorker() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => {
    if (data !== "started") return finish(data);
    watch = setInterval(() => turns[0].isWanted() || giveUp(undefined), patienceInMilliseconds);
  };
  started.onerror = (event) => {
    const message = `The core did not load, or has stopped. Reload the page. (${event.message ?? "no worker"})`;
    giveUp({ error: { message, before: "", at: "", after: "" } });
  };
  return started;
}

/** @param {View | undefined} view */
function giveUp(view) {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  finish(view);
}

/** @param {unknown} view */
function finish(view) {
  clearInterval(watch);
  const turn = turns.shift();
  turn?.reply(turn.isWanted() ? view : undefined);
  sendNext();
}
