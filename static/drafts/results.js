// Pressing a claim, in the text or in the table, brings its evidence beside the text.
"use strict";

(() => {
  const [results, evidence, selected] = ["results", "evidence", "selected"].map((id) => document.getElementById(id));
  const isSheet = () => getComputedStyle(evidence).position === "fixed";
  const mark = () => document.querySelector(".verdict-mark[aria-current]");
  let isArriving = false;

  function reveal() {
    if (!isSheet()) results.scrollIntoView({ block: "nearest" });
    mark()?.scrollIntoView({ block: isSheet() ? "start" : "nearest" });
  }

  // A redraw that was already on its way shows the claim before, so this is asked after each one.
  function follow() {
    if (document.getElementById("live").dataset.shown !== selected.value) {
      htmx.trigger(document.body, "claim-selected");
    } else if (isArriving) {
      isArriving = false;
      results.classList.add("open");
      evidence.scrollTop = 0;
      if (!evidence.contains(document.activeElement)) evidence.focus({ preventScroll: true });
      reveal();
    }
  }

  function close() {
    results.classList.remove("open");
    mark()?.focus({ preventScroll: true });
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("#close-evidence")) close();
    const link = event.target.closest("[data-claim]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.href);
    selected.value = link.dataset.claim;
    isArriving = true;
    follow();
  });
  evidence.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.target.closest("form")) close();
  });
  document.addEventListener("htmx:afterSettle", follow);
  if (selected.value) window.addEventListener("load", reveal);
})();
