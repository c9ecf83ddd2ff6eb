// The step cells: typing, splitting and joining them, and lighting up what a reading came from.

import { element, withPreview } from "./common.js";

/** Whether a formula or an environment is still open at the end of this text. */
function isOpen(text) {
  const count = (pattern) => (text.match(pattern) ?? []).length;
  const dollars = count(/(?<!\\)\$\$/g) % 2 || count(/(?<!\\)\$/g) % 2;
  return dollars || count(/\\begin\{|(?<!\\)\\\[/g) > count(/\\end\{|\\\]/g);
}

/** A cell for each line, but never a break inside a formula. */
export function intoCells(text) {
  const cells = [];
  for (const line of text.split(/\r\n?|\n/)) {
    if (cells.length && isOpen(cells.at(-1))) cells.push(`${cells.pop()}\n${line}`);
    else if (line.trim()) cells.push(line);
  }
  return cells;
}

class Cell {
  constructor(cells, text) {
    this.textarea = element("textarea", { rows: 1, spellcheck: "false", autocapitalize: "off" });
    this.textarea.value = text;
    this.box = element("div", { class: "cell" }, this.textarea);
    this.readings = element("ol", { class: "readings" });
    this.row = element("li", { class: "row" }, this.box, this.readings);
    this.references = [];
    this.preview = withPreview(this.textarea, () => this.markReferences());
    this.textarea.addEventListener("input", () => cells.changed());
    this.textarea.addEventListener("keydown", (event) => cells.keyDown(this, event));
    this.textarea.addEventListener("paste", (event) => cells.paste(this, event));
  }

  get text() {
    return this.textarea.value;
  }

  set text(text) {
    this.textarea.value = text;
    this.preview.refresh();
  }

  /** In code points, as the server counts. */
  get caret() {
    return [...this.text.slice(0, this.textarea.selectionStart)].length;
  }

  focus(position) {
    this.textarea.focus();
    this.textarea.setSelectionRange(position, position);
  }

  fit() {
    this.textarea.style.height = "auto";
    this.textarea.style.height = `${this.textarea.scrollHeight + 2}px`;
  }

  /** The preview's words and formulas that overlap a span. */
  pieces(start, end) {
    const all = [...this.preview.querySelectorAll("[data-start]")];
    return all.filter(({ dataset }) => Number(dataset.start) < end && Number(dataset.end) > start);
  }

  markReferences() {
    for (const piece of this.preview.querySelectorAll(".refers")) piece.classList.remove("refers");
    if (this.text !== this.checkedText) return;
    for (const [, start, end] of this.references) {
      for (const piece of this.pieces(start, end)) piece.classList.add("refers");
    }
  }
}

export class Cells {
  constructor(list, { onChange, onPoint }) {
    Object.assign(this, { list, onChange, onPoint, all: [] });
    addEventListener("resize", () => this.tidy());
  }

  get texts() {
    return this.all.map((cell) => cell.text);
  }

  set texts(texts) {
    for (const cell of this.all.splice(0)) cell.row.remove();
    for (const text of texts.length ? texts : [""]) this.insert(this.all.length, text);
    this.tidy();
  }

  insert(position, text) {
    const cell = new Cell(this, text);
    this.list.insertBefore(cell.row, this.all[position]?.row ?? null);
    this.all.splice(position, 0, cell);
    for (const type of ["focus", "click", "keyup"]) {
      cell.textarea.addEventListener(type, () => this.onPoint(cell, cell.caret));
    }
    cell.preview.addEventListener("click", ({ target }) => {
      this.onPoint(cell, Number(target.closest("[data-start]")?.dataset.end ?? 0));
    });
    return cell;
  }

  append() {
    this.insert(this.all.length, "").focus(0);
    this.changed();
  }

  changed() {
    this.tidy();
    this.onChange();
  }

  tidy() {
    this.all.forEach((cell, position) => {
      cell.textarea.setAttribute("aria-label", `Line ${position + 1} of your proof`);
      cell.textarea.placeholder = position ? "" : "Write your first step. Enter begins the next.";
      cell.fit();
    });
  }

  keyDown(cell, event) {
    if (event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey) return;
    const position = this.all.indexOf(cell);
    const [above, below] = [this.all[position - 1], this.all[position + 1]];
    const { selectionStart: start, selectionEnd: end } = cell.textarea;
    if (event.key === "Enter" && !isOpen(cell.text.slice(0, start))) {
      this.spread(cell, [cell.text.slice(0, start), ""], cell.text.slice(end).trimStart());
    } else if (event.key === "Backspace" && end === 0 && above) {
      const joint = above.text.length;
      above.text = [above.text, cell.text].filter(Boolean).join(" ");
      this.all.splice(position, 1);
      above.focus(joint);
      cell.row.remove();
      this.changed();
    } else if (event.key === "ArrowUp" && end === 0 && above) {
      above.focus(above.text.length);
    } else if (event.key === "ArrowDown" && start === cell.text.length && below) {
      below.focus(0);
    } else {
      return;
    }
    event.preventDefault();
  }

  paste(cell, event) {
    const { selectionStart: start, selectionEnd: end } = cell.textarea;
    const pasted = event.clipboardData.getData("text");
    const parts = intoCells(cell.text.slice(0, start) + pasted);
    if (parts.length < 2 || !pasted.includes("\n")) return;
    event.preventDefault();
    this.spread(cell, parts, cell.text.slice(end));
  }

  /** Makes `cell` into these parts, with the caret after the last and `rest` after the caret. */
  spread(cell, parts, rest) {
    let last = cell;
    cell.text = parts[0];
    for (const part of parts.slice(1)) last = this.insert(this.all.indexOf(last) + 1, part);
    last.text += rest;
    last.focus(parts.at(-1).length);
    this.changed();
  }
}
