// Small behaviours that a page asks for with a class or a data attribute.

import { $, pause, withPreview } from "./common.js";

for (const textarea of document.querySelectorAll("textarea.maths")) withPreview(textarea);

for (const form of document.querySelectorAll("form[data-confirm]")) {
  form.addEventListener(
    "submit",
    (event) => confirm(form.dataset.confirm) || event.preventDefault(),
  );
}

const zones = $("select[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === ownZone)) zones.value = ownZone;

// data-key: pressing that key clicks the element, or goes to the field in it.
document.addEventListener("keydown", (event) => {
  if (!$("[data-key]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const target = $(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  const field = target.querySelector("input, textarea");
  if (field) field.focus();
  else target.click();
});

// data-wait: the element is kept up to date, every so many milliseconds, until the page no longer
// has one. Then the page is loaded again.
async function keepUpToDate(waiting) {
  for (;;) {
    await pause(Number(waiting.dataset.wait));
    const response = await fetch(location.href).catch(() => null);
    if (!response || response.status === 429 || response.status >= 500) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const now = page.querySelector("[data-wait]");
    if (!now) return location.reload();
    if (!now.isEqualNode(waiting)) waiting.replaceChildren(...now.childNodes);
  }
}

if ($("[data-wait]")) keepUpToDate($("[data-wait]"));
