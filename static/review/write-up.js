// Citing at the cursor, filling many fields at once, the editor's two panes, and copying.
"use strict";

(() => {
  // As if it were typed, so that the text is kept, previewed and saved.
  function announce(fields) {
    for (const field of fields) field.dispatchEvent(new Event("input", { bubbles: true }));
    fields.at(-1)?.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function insert(marker) {
    const summary = document.getElementById("id_summary");
    if (!summary) return;
    const at = summary.selectionEnd || summary.value.length; // 0 until someone has been in the field
    summary.setRangeText(marker, at, at, "end");
    announce([summary]);
  }

  function fillRatings(list) {
    const unrated = [...list.querySelectorAll("select[data-verdict-says]")].filter((s) => !s.value);
    for (const select of unrated) select.value = select.dataset.verdictSays;
    announce(unrated);
  }

  // `only` lists the names of the fields, if not all are meant.
  function fillSpeakers(only) {
    const fields = [...document.querySelectorAll("[data-speaker]")];
    const unnamed = fields.filter(({ name, value }) => !value && (!only || only.includes(name)));
    for (const field of unnamed) field.value = field.dataset.speaker;
    announce(unnamed);
  }

  // On a phone a pane covers the form, so it is open only while it is wanted.
  const phone = matchMedia("(width < 60rem)");
  const resetPanes = () => showPane(phone.matches ? null : document.querySelector("[data-show]"));

  function showPane(chosen) {
    for (const button of document.querySelectorAll("[data-show]")) {
      button.setAttribute("aria-pressed", button === chosen);
      document.getElementById(button.dataset.show).hidden = button !== chosen;
    }
  }

  // By a copy event, because a desk that is served over plain http has no navigator.clipboard.
  function copy({ copyText, formatted }) {
    const text = document.querySelector(copyText).value;
    const fill = (event) => {
      event.preventDefault();
      if (formatted === undefined) return event.clipboardData.setData("text/plain", text);
      event.clipboardData.setData("text/html", text);
      event.clipboardData.setData("text/plain", document.getElementById("readers").innerText);
    };
    document.addEventListener("copy", fill);
    document.getElementById("copied").hidden = !document.execCommand("copy");
    document.removeEventListener("copy", fill);
  }

  // Words that are selected in a passage are cited in its place.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const passage = detail.elt.closest(".cite")?.closest("blockquote")?.querySelector("p");
    const selection = getSelection();
    if (passage?.contains(selection.anchorNode) && passage.contains(selection.focusNode)) {
      detail.parameters.selected = selection.toString().replace(/^\s*…|…\s*$/g, "");
    }
  });

  // The server does the same, and the screen must show what is saved.
  document.addEventListener("input", ({ target }) => {
    const status = target.name === "reply" && target.value.trim() && target.form.reply_status;
    if (!["not_asked", "no_answer"].includes(status?.value)) return;
    status.value = "replied";
    status.dispatchEvent(new Event("input", { bubbles: true }));
  });

  resetPanes();
  phone.addEventListener("change", resetPanes);
  document.addEventListener("focusin", ({ target }) => {
    if (phone.matches && !target.closest(".beside")) resetPanes();
  });

  // Many claims would push the text that is being written out of the preview.
  document.addEventListener("htmx:afterSwap", ({ target: pane }) => {
    const rule = pane.id === "preview" && document.activeElement.id === "id_summary" && pane.querySelector("hr");
    const below = rule ? rule.getBoundingClientRect().top - pane.getBoundingClientRect().top : 0;
    if (below > pane.clientHeight / 2) pane.scrollTop += below;
  });

  document.addEventListener("cited", (event) => insert(event.detail.marker));

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (button?.matches("[data-insert]")) insert(button.dataset.insert);
    if (button?.matches("[data-fill-ratings]")) fillRatings(button.closest(".ratings"));
    if (button?.matches("[data-fill-speakers]")) fillSpeakers(button.dataset.fillSpeakers);
    if (button?.matches("[data-show]")) showPane(phone.matches && button.ariaPressed === "true" ? null : button);
    if (button?.matches("[data-copy-text]")) copy(button.dataset);
  });
})();
