// A file that is pasted or dropped anywhere on the front page goes into the box's file field.
"use strict";

(() => {
  const field = document.getElementById("id_file");
  const chosen = document.getElementById("chosen-file");
  const preview = chosen.querySelector("img");

  function take(event, files) {
    if (!files.length) return;
    event.preventDefault();
    const one = new DataTransfer();
    one.items.add(files[0]);
    field.files = one.files;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function show() {
    const [file] = field.files;
    const isTooLarge = file?.size > Number(field.dataset.limit);
    field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
    field.reportValidity();
    chosen.hidden = !file;
    preview.hidden = true;
    if (!file?.type.startsWith("image/") || isTooLarge) return;
    const reader = new FileReader();
    reader.onload = () => (preview.src = reader.result);
    reader.readAsDataURL(file);
  }

  preview.addEventListener("load", () => (preview.hidden = false));
  field.addEventListener("input", show);
  field.form.addEventListener("htmx:configRequest", (event) => {
    if (field.files.length) event.detail.parameters.has_file = "yes";
  });
  chosen.querySelector("button").addEventListener("click", () => {
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
  });
  // Word puts a picture of the copied text on the clipboard beside the text itself.
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData.types.includes("text/rtf")) take(event, event.clipboardData.files);
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  show();
})();
