// Shows a transcript beside its pages, for the student to correct.

import { $, element } from "./common.js";

/** Resolves to `{text, append}`, or to null if the student cancels. */
export function correctTranscript(scan, mayAppend) {
  const [dialog, textarea] = [$("#transcript"), $("#transcript-text")];
  const picture = (id, n) =>
    element("img", { class: "page", src: `/pages/${id}.jpg`, alt: `Page ${n + 1}` });
  $("#pages").replaceChildren(...scan.pages.map(picture));
  $("#pages").hidden = !scan.pages.length;
  $("#append-transcript").hidden = !mayAppend;
  textarea.value = scan.text;
  textarea.preview.refresh();
  $("#doubts").replaceChildren(
    ...scan.notices.map((notice) => element("li", {}, notice)),
    ...scan.doubts.map((doubt) => doubtLine(doubt, textarea)),
  );
  dialog.showModal();
  return new Promise((resolve) => {
    const use = (append) => () => {
      resolve({ text: textarea.value, append });
      dialog.close();
    };
    $("#use-transcript").onclick = use(false);
    $("#append-transcript").onclick = use(true);
    dialog.onclose = () => resolve(null);
  });
}

function doubtLine({ text, start, reason, alternatives }, textarea) {
  const select = () => {
    // The text may have been edited, so take the occurrence nearest to where it was.
    const places = [textarea.value.indexOf(text, start), textarea.value.lastIndexOf(text, start)];
    const [place] = places
      .filter((at) => at >= 0)
      .sort((a, b) => Math.abs(a - start) - Math.abs(b - start));
    textarea.focus();
    if (place !== undefined) textarea.setSelectionRange(place, place + text.length);
  };
  const quoted = element("button", { class: "link", onclick: select }, `“${text}”`);
  const others = alternatives.length && ` It may be: ${alternatives.join(", ")}.`;
  return element("li", {}, quoted, ` ${reason}`, others);
}
