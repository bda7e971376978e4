// The server would refuse too many files only after they had all been sent.
"use strict";

const uploads = document.querySelector("[data-most]");
uploads.addEventListener("change", () => {
  const tooMany = uploads.files.length > Number(uploads.dataset.most);
  uploads.setCustomValidity(tooMany ? uploads.dataset.tooMany : "");
  uploads.reportValidity();
});
