// Draws a result: a card for each step's reading, and what is said of the proof as a whole.

import { $, element, typeset } from "./common.js";

export const { sheet, labels, actions } = JSON.parse($("#state").textContent);

const HEADLINES = {
  complete: "Your proof is complete",
  incomplete: "Every step holds, but the proof is not finished",
  unsure: "Not everything could be confirmed",
  flawed: "Something does not hold yet",
};

export function badge(status) {
  const { sign, words, tone } = labels[status];
  const mark = element("span", { "aria-hidden": "true" }, sign);
  return element("span", { class: `badge ${tone}` }, mark, ` ${words}`);
}

/** `id` lets the button keep the focus when everything is drawn again. */
function button(id, words, onclick, attributes = { class: "link" }) {
  return element("button", { id, onclick, ...attributes }, words);
}

const quiet = (...children) => element("p", { class: "quiet" }, ...children);
const numbered = (steps) => steps.map((step) => step + 1).join(", ");
const links = (steps) =>
  steps.flatMap((n) => [" ", element("a", { href: `#step-${n}` }, `Step ${n + 1}`)]);

/** `desk` has what the buttons do: `answer`, `hint`, `light` and `showLean`. */
export function readingCard(step, number, final, desk) {
  const head = element(
    "div",
    { class: "reading-head" },
    badge(step.status),
    element("span", { class: "quiet" }, `Step ${number + 1} · ${actions[step.action]}`),
    step.lean && button(`lean-${number}`, "See Lean code", () => desk.showLean(number)),
  );
  const card = element(
    "li",
    { id: `step-${number}`, class: `reading ${labels[step.status].tone}`, tabindex: -1 },
    head,
    step.reading
      ? element("p", { class: "maths-text" }, typeset(step.reading_html))
      : quiet(`“${step.text}”`),
    step.meant === false ? element("p", {}, "Reword this step, and verify again.") : findings(step),
    step.references.map((each) => reference(each, desk)),
    final && step.reading && confirmation(step, number, desk),
  );
  for (const type of ["click", "focusin"]) {
    card.addEventListener(type, ({ target }) => target.closest(".refer") || desk.light(number));
  }
  return card;
}

function findings(step) {
  return [
    step.question && element("p", {}, element("strong", {}, step.question)),
    ...step.feedback.map((item) =>
      item.type === "step_error"
        ? element("div", {}, element("p", {}, typeset(item.message_html)), example(item.example))
        : element("p", { class: "note open" }, badge(item.type), " ", typeset(item.message_html)),
    ),
    ...step.feedback.map(explanation),
    step.rests_on.length && quiet(`It holds only if step ${numbered(step.rests_on)} does.`),
    step.notes.length && quiet(step.notes.map((note) => note.message).join(" ")),
  ];
}

function explanation(item) {
  return item.explanation && quiet(`In a language model’s words, unchecked: ${item.explanation}`);
}

function example(found) {
  if (!found?.values.length) return null;
  const values = found.values.map(([letter, value]) => element("span", {}, `${letter} = ${value}`));
  return element("p", { class: "example" }, element("strong", {}, "Try it with"), values);
}

function reference({ text, meaning, step }, desk) {
  const attributes = { class: "link refer", onclick: () => desk.light(step) };
  const link = step !== null && element("button", attributes, `(step ${step + 1})`);
  return quiet(`“${text}” was taken as ${meaning} `, link);
}

function confirmation(step, number, desk) {
  const choice = (meant, words) =>
    button(
      `meant-${number}-${meant}`,
      words,
      () => desk.answer([number], step.meant === meant ? null : meant),
      {
        "aria-pressed": step.meant === meant,
      },
    );
  const reason = step.read_by_model
    ? "A language model read this."
    : "This differs from your words.";
  return element(
    "div",
    { class: "meant", role: "group", "aria-label": `The reading of step ${number + 1}` },
    step.ask_first && step.meant === null && element("strong", {}, `${reason} Is it right?`),
    choice(true, "This is what I meant"),
    choice(false, "Not what I meant"),
  );
}

export function unanswered(result) {
  const open = (number) => result.steps[number].reading && result.steps[number].meant === null;
  return [...result.steps.keys()].filter(open);
}

export function askFirst(result) {
  const first = unanswered(result).filter((number) => result.steps[number].ask_first);
  const words = "First, check that these were read as you meant:";
  return first.length ? [element("p", { class: "note open" }, words, links(first))] : [];
}

export function headline(result) {
  return HEADLINES[result.verdict] ?? "This is how your proof was read";
}

export function outcome(result, desk) {
  const left = unanswered(result);
  const mayConfirm = left.length && !left.some((number) => result.steps[number].ask_first);
  const marked = [...result.steps.keys()].filter(
    (n) => result.steps[n].feedback.length || result.steps[n].meant === false,
  );
  const card = element(
    "div",
    { class: `note verdict ${labels[result.verdict ?? "read"].tone}` },
    element("h2", {}, headline(result)),
    result.verdict === "complete" &&
      element("p", {}, "Lean proved the statement from your steps, as they were read."),
    marked.length && element("p", {}, "Look again at:", links(marked)),
    result.notices.map((notice) => element("p", {}, notice.message)),
    result.feedback.map((item) => wholeFeedback(item, desk)),
    rubric(result.rubric),
    result.given_theorems.length &&
      quiet(`Granted by the course: ${result.given_theorems.join(", ")}.`),
    result.statement && quiet(`The problem was read as: ${result.statement}`),
    element(
      "p",
      { class: "buttons" },
      mayConfirm &&
        button(
          "confirm-rest",
          "The readings are all what I meant",
          () => desk.answer(left, true),
          {},
        ),
      result.lean && button("lean-all", "See Lean code", () => desk.showLean(null)),
    ),
  );
  return [card];
}

function wholeFeedback(item, desk) {
  return element(
    "div",
    {},
    element("p", {}, badge(item.type), " ", typeset(item.message_html)),
    explanation(item),
    item.hints_html.map((hint) => element("p", {}, element("strong", {}, "Hint: "), typeset(hint))),
    item.more_hints &&
      button("hint", item.hints.length ? "Another hint" : "Give me a hint", desk.hint, {}),
  );
}

function rubric(items) {
  if (!items.length) return null;
  const shown = items.filter((item) => item.shown);
  return element(
    "div",
    {},
    element("h3", {}, `Key steps shown: ${shown.length} of ${items.length}`),
    element(
      "ul",
      {},
      shown.map((item) => element("li", {}, "✓ ", typeset(item.item_html))),
    ),
  );
}

/** The whole file, or else the steps' lemmas, with one step's block marked. */
export function showLean(result, number) {
  const code =
    result.lean ||
    result.steps
      .map((step) => step.lean)
      .filter(Boolean)
      .join("\n\n");
  const block = result.steps[number]?.lean;
  const start = block ? code.indexOf(block) : -1;
  const mark = start >= 0 && element("mark", {}, block);
  const parts = mark ? [code.slice(0, start), mark, code.slice(start + block.length)] : [code];
  $("#lean pre").replaceChildren(...parts);
  $("#lean").showModal();
  if (mark) mark.scrollIntoView({ block: "start" });
}
