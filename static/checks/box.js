// The box on the front page.
"use strict";

const box = document.getElementById("box");
const input = box.elements.input;

// The bookmarklet sends its text after the #, so that no server log sees it. It only fills the box.
const sent = new URLSearchParams(location.hash.slice(1)).get("input");
if (sent) {
  input.value = sent;
  history.replaceState(null, "", location.pathname);
}

// A very long text would be refused before the form is read, and could not be shown again.
input.addEventListener("input", () => {
  input.setCustomValidity(input.value.length > Number(box.dataset.limit) ? box.dataset.tooLong : "");
});

// Its opening is enough to tell what a text is.
box.addEventListener("htmx:configRequest", (event) => {
  event.detail.parameters.input = input.value.slice(0, 10000);
});

input.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.requestSubmit();
});

window.addEventListener("load", () => {
  if (input.value) input.dispatchEvent(new Event("input", { bubbles: true }));
});
