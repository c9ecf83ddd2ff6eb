// What the scripts share. Users' text reaches the page only as text nodes; `typeset` is the one
// way in for markup, and takes only what the server's typesetter wrote.

export const $ = (selector) => document.querySelector(selector);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An element. Attributes named `on…` are listeners, and children that are falsy are left out. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function typeset(html) {
  const span = element("span");
  span.innerHTML = html;
  return span;
}

export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.passing = status === 0 || status === 429 || status >= 500;
  }
}

export async function api(method, path, body, options = {}) {
  const headers = { "X-CSRFToken": $("meta[name=csrf-token]").content };
  if (body && !(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(`/api/v1${path}`, { method, headers, body, ...options }).catch(
    () => {
      throw new Refusal("The server cannot be reached. Keep this page open, and try again.");
    },
  );
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  if (response.status === 401 || response.status === 403) {
    throw new Refusal("You are logged out. Copy your work, and reload the page.", response.status);
  }
  const detail = typeof answer.detail === "string" ? answer.detail : "The server refused that.";
  throw new Refusal(detail, response.status);
}

/** Yields a queued thing's states until it is finished, through any break in the connection. */
export async function* follow(path, state) {
  const start = Date.now();
  yield state;
  while (state.state === "waiting" || state.state === "running") {
    // A long queue of people asking often would take the processor from their own checks.
    const patience = state.ahead && 300 * state.ahead + (Date.now() - start) / 10;
    await pause(Math.min(400 + patience, 10_000));
    try {
      state = await api("GET", path);
      yield state;
    } catch (error) {
      if (!error.passing) throw error;
      await pause(2000);
    }
  }
}

export function debounced(ms, action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  };
}

/** Gives a text area a preview. Returns the preview, whose `refresh` is for changes made by code. */
export function withPreview(textarea, onShown = () => {}) {
  const preview = element("div", { class: "preview maths-text" });
  preview.refresh = async () => {
    const text = textarea.value;
    const { html } = /[$\\]/.test(text)
      ? await api("POST", "/preview", { text }).catch(() => ({ html: "" }))
      : { html: "" };
    if (text !== textarea.value) return;
    preview.replaceChildren(...(html ? [typeset(html)] : []));
    onShown();
  };
  textarea.after(preview);
  textarea.addEventListener("input", debounced(200, preview.refresh));
  textarea.preview = preview;
  queueMicrotask(preview.refresh);
  return preview;
}
