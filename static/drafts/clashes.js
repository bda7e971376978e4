// Each side of a disagreement leads to its place in the text.
"use strict";

document.addEventListener("click", (event) => {
  const start = event.target.closest("[data-to-clash]")?.dataset.toClash;
  const place = start && document.querySelector(`[data-clash="${start}"]`);
  if (!place) return;
  event.preventDefault();
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
});
