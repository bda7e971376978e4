// The little behaviour that HTML and htmx lack. Templates ask for it with data- attributes.
"use strict";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";

// data-key="s": one key opens or focuses the element. It never presses a submit button, so a
// stray key cannot decide anything. Several elements with one key are visited in turn.
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(TYPING)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // Arabic, Urdu and Greek layouts type other letters, so there the key's place counts.
  const key = /^[!-~]$/.test(event.key) ? event.key : event.code.replace("Key", "").toLowerCase();
  const targets = [...document.querySelectorAll("[data-key]")].filter((e) => e.dataset.key === key);
  if (!targets.length) return;
  event.preventDefault();
  const target = targets[(targets.indexOf(document.activeElement) + 1) % targets.length];
  target.closest("details")?.setAttribute("open", "");
  target.focus();
  if (target.matches("a") && targets.length === 1) target.click();
});

// Capturing, so that the question comes before htmx sends anything.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

document.addEventListener("change", (event) => {
  if (event.target.matches("[data-autosubmit]")) event.target.form.requestSubmit();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const source = document.querySelector(button.dataset.copy);
  // Selected as well, because a desk served over plain http has no clipboard access.
  if (source.select) source.select();
  else window.getSelection().selectAllChildren(source);
  navigator.clipboard?.writeText(source.value ?? source.textContent);
});

// A live update must not fold what the reader has opened.
let opened = [];
document.addEventListener("htmx:beforeSwap", () => {
  opened = [...document.querySelectorAll("details[id][open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
});

// The second click of a double click would land on whatever the first one has put in its place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button, button[hx-post]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// A form that saves when a field is left must not do so on the way to one of its own buttons, or
// while it asks a question: the answer would redraw the button under the pointer.
let pressed = null;
document.addEventListener("pointerdown", (event) => { pressed = event.target.closest("button")?.form; });
for (const name of ["keydown", "click"]) document.addEventListener(name, () => { pressed = null; }, true);
document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  const isAsking = elt.querySelector("[role=alert] button");
  if (triggeringEvent?.type === "change" && (elt === pressed || isAsking)) event.preventDefault();
});

// Only these are failures: htmx also leaves `successful` unset on a refresh or a replaced request.
// A poll that gets through says nothing about a change that did not.
// data-quiet marks a poll whose fate is of no concern to the reader.
const failure = document.getElementById("request-failed");
const failed = new Set();
const requestOf = ({ requestConfig: { verb, path } }) => (verb === "get" ? verb : path);
for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    if (event.target.matches("[data-quiet]")) return;
    failed.add(requestOf(event.detail));
    failure.hidden = false;
  });
}
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  if (event.target.matches("[data-quiet]")) {
    if (xhr.status >= 400) event.preventDefault(); // or an ended session would take the page away
    return;
  }
  const ended = document.getElementById("session-ended");
  ended.hidden = !(xhr.status === 401 && document.querySelector("[data-unsaved]"));
  if (!ended.hidden) {
    // htmx would jump to the sign-in page, and the next keys would be typed into it.
    event.preventDefault();
    ended.querySelector("a").href = xhr.getResponseHeader("HX-Redirect");
    failed.clear();
  }
  failed.delete(requestOf(event.detail));
  failure.hidden = !failed.size;
});
