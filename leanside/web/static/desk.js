// The proof desk: keeps the draft saved, has it checked, and hands it in.

import { Cells, intoCells } from "./cells.js";
import { $, api, debounced, element, follow } from "./common.js";
import * as draw from "./readings.js";
import { correctTranscript } from "./transcript.js";

const RELOAD_MS = 10_000;

const home = `/sheets/${draw.sheet.id}`;
const cells = new Cells($("#cells"), { onChange: edited, onPoint: pointAt });
let scan = draw.sheet.scan;
let result = null; // the check on show
let checkedCells = []; // the cells that it was made from, wherever they have moved since
let saved; // the draft that the server has
let saving = Promise.resolve();

const draft = () => ({ cells: cells.texts, scan });
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isCurrent = () => result && same(result.cells, cells.texts);

function say(words, manner = "") {
  $("#status").className = manner;
  if ($("#status").textContent !== words) $("#status").textContent = words;
}

/** An action whose refusal is shown to the student. */
const guarded =
  (action) =>
  (...args) =>
    action(...args).catch((error) => say(error.message, "bad"));

// The draft

/** Requests that carry the draft go one at a time, so that an older one cannot land last. */
function send(method, path) {
  const sent = saving.then(async () => {
    const body = draft();
    const answer = await api(method, home + path, body);
    saved = body;
    $("#saved").textContent = same(saved, draft()) ? "Draft saved" : "Saving…";
    return answer;
  });
  saving = sent.catch(() => {});
  return sent;
}

const saveSoon = debounced(600, async () => {
  if (same(saved, draft())) return void ($("#saved").textContent = "Draft saved");
  await send("PUT", "/draft").catch((error) => {
    $("#saved").textContent = `Not saved. ${error.message}`;
    if (error.passing) setTimeout(saveSoon, 3000);
  });
});

function edited() {
  $("#saved").textContent = "Saving…";
  saveSoon();
  markStale();
  if (result?.state === "done")
    say(isCurrent() ? draw.headline(result) : "Edited since the last check.");
}

function markStale() {
  $("main").classList.toggle("stale", Boolean(result) && !isCurrent());
  for (const cell of checkedCells)
    cell.row.classList.toggle("edited", cell.text !== cell.checkedText);
}

// A reload in the middle of a save, or with no connection, finds the draft in this tab's storage.
addEventListener("pagehide", () => {
  if (same(saved, draft())) return;
  sessionStorage.setItem(home, JSON.stringify({ draft: draft(), over: saved, at: Date.now() }));
  api("PUT", `${home}/draft`, draft(), { keepalive: true }).catch(() => {});
});

// Results

const desk = {
  answer: guarded(async (steps, meant) =>
    update(await api("POST", `/attempts/${result.id}/readings`, { steps, meant })),
  ),
  hint: guarded(async () => update(await api("POST", `/attempts/${result.id}/hints`))),
  showLean: (number) => draw.showLean(result, number),
  light,
};

function light(number) {
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (number < 0) return;
  const [position, start, end] = result.steps[number].place;
  const cell = checkedCells[position];
  const pieces = cell?.text === cell?.checkedText ? (cell?.pieces(start, end) ?? []) : [];
  for (const part of [$(`#step-${number}`), cell?.box, ...pieces]) part?.classList.add("lit");
}

function pointAt(cell, offset) {
  if (!result) return;
  const inCell = ({ place }) => checkedCells[place[0]] === cell;
  const reached = result.steps.findLastIndex((step) => inCell(step) && step.place[1] <= offset);
  light(reached >= 0 ? reached : result.steps.findIndex(inCell));
}

function update(next) {
  if (next.id !== result.id) return;
  const [before, focused, final] = [result, document.activeElement.id, next.state === "done"];
  result = next;
  for (const cell of cells.all) {
    cell.readings.replaceChildren();
    cell.references = [];
  }
  result.steps.forEach((step, number) => {
    const card = draw.readingCard(step, number, final, desk);
    card.classList.toggle("fresh", number >= before.steps.length);
    checkedCells[step.place[0]]?.readings.append(card);
    for (const { place } of step.references) checkedCells[place[0]]?.references.push(place);
  });
  for (const cell of cells.all) cell.markReferences();
  $("#ask-first").replaceChildren(...(final ? draw.askFirst(result) : []));
  $("#outcome").replaceChildren(...(final ? draw.outcome(result, desk) : []));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  markStale();
  tell();
}

function queued({ ahead }, doing) {
  return ahead ? `Waiting: ${ahead} ahead of you.` : `${doing}…`;
}

function tell() {
  if (result.state === "done")
    say(isCurrent() ? draw.headline(result) : "Edited since the last check.");
  else if (result.state === "failed") say(result.error, "bad");
  else if (result.state === "cancelled") say("This attempt was not checked.");
  else say(queued(result, "Checking"), "busy");
}

/** Shows an attempt, and keeps showing it until it is finished or another takes its place. */
async function watch(attempt) {
  result = { ...attempt, steps: [] };
  checkedCells = [...cells.all];
  checkedCells.forEach((cell, position) => (cell.checkedText = attempt.cells[position]));
  let shown;
  for await (const state of follow(`/attempts/${attempt.id}`, attempt)) {
    if (result.id !== attempt.id) return;
    if (!same(state, shown)) update((shown = state));
  }
  listAttempts((await api("GET", home)).attempts);
}

const verify = guarded(async () => {
  say("Checking…", "busy");
  await watch(await send("POST", "/attempts"));
});

// Earlier attempts

const reopen = guarded(async (id) => {
  const unkept = !isCurrent() && cells.texts.some(Boolean);
  if (unkept && !confirm("Replace your draft? Its latest changes are in no attempt.")) return;
  const attempt = await api("GET", `/attempts/${id}`);
  cells.texts = attempt.cells;
  saveSoon();
  cells.all[0].focus(0);
  await watch(attempt);
});

function listAttempts(attempts) {
  const line = ({ id, made_at, verdict, submitted }) => {
    const time = new Date(made_at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
    const link = element("button", { class: "link", onclick: () => reopen(id) }, `Reopen ${time}`);
    const marks = [verdict, submitted && "submitted"].filter(Boolean).map(draw.badge);
    return element("li", {}, link, element("span", {}, marks));
  };
  $("#history").hidden = !attempts.length;
  $("#history ul").replaceChildren(...attempts.map(line));
}

// Photos

const upload = guarded(async () => {
  const files = new FormData();
  for (const file of $("#files").files) files.append("files", file);
  $("#files").value = "";
  say("Uploading…", "busy");
  let read = await api("POST", `${home}/scans`, files);
  for await (read of follow(`/scans/${read.id}`, read))
    say(queued(read, "Reading your pages"), "busy");
  if (read.state !== "done") return say(read.error, "bad");
  say("");
  const written = cells.texts.filter((text) => text.trim());
  const choice = await correctTranscript(read, written.length > 0);
  if (!choice) return;
  cells.texts = [...(choice.append ? written : []), ...intoCells(choice.text)];
  scan = read.id;
  await verify();
});

// Handing in

function askToSubmit() {
  const checked = isCurrent() && result.state === "done";
  const doubts =
    checked &&
    (draw.unanswered(result).length || result.steps.some((step) => step.meant === false));
  let note = "You have confirmed every reading.";
  if (!checked)
    note = "This text has no finished check. It will be checked, and a person will look at it.";
  if (doubts) note = "You have not confirmed every reading, so a person will look at it.";
  $("#submission-note").textContent = `${note} If you submit again, the latest one counts.`;
  $("#submission").returnValue = "";
  $("#submission").showModal();
}

const submit = guarded(async () => {
  if ($("#submission").returnValue !== "submit") return;
  say("Submitting…", "busy");
  const { receipt } = await send("POST", "/submissions");
  location.assign(`/receipts/${receipt}/`);
});

// Starting up

$("#verify").onclick = verify;
$("#add").onclick = () => cells.append();
$("#upload").onclick = () => $("#files").click();
$("#files").onchange = upload;
$("#submit")?.addEventListener("click", askToSubmit);
$("#submission").onclose = submit;
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !$("dialog[open]")) verify();
});

cells.texts = draw.sheet.cells;
saved = draft();
const unsaved = JSON.parse(sessionStorage.getItem(home));
sessionStorage.removeItem(home);
// It may not replace what has been written elsewhere since.
if (unsaved && (same(unsaved.over, saved) || Date.now() - unsaved.at < RELOAD_MS)) {
  ({ cells: cells.texts, scan } = unsaved.draft);
  edited();
}
listAttempts(draw.sheet.attempts);
if (draw.sheet.attempts.length) {
  guarded(async () => {
    const latest = await api("GET", `/attempts/${draw.sheet.attempts[0].id}`);
    if (!result && latest.cells.length === cells.all.length) await watch(latest);
  })();
}
