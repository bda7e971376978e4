// A text that is pasted from a web page or a word processor keeps its links, as Markdown.
"use strict";

document.getElementById("box").elements.input.addEventListener("paste", (event) => {
  const plain = event.clipboardData.getData("text/plain");
  // A parsed document runs no script and loads nothing. Its styles would only trip the CSP.
  const html = event.clipboardData.getData("text/html").replace(/<style[^]*?<\/style>|\sstyle=("[^"]*"|'[^']*')/gi, "");
  const { body } = new DOMParser().parseFromString(html, "text/html");
  // The two forms of the text differ in spaces and bullets, so they are matched by their letters.
  const LETTER = /[\p{L}\p{N}]/gu;
  const letters = [...plain.matchAll(LETTER)];
  const lettersOf = (words) => (words.match(LETTER) ?? []).map((letter) => letter[0]).join("");
  const all = lettersOf(plain);
  const before = new Range();
  before.setStart(body, 0);

  let [linked, done, at] = ["", 0, 0];
  for (const link of body.querySelectorAll("a[href^='http']")) {
    before.setEndBefore(link);
    const [lead, words] = [lettersOf(before.toString()).slice(-20), lettersOf(link.textContent)];
    before.setStartAfter(link);
    const found = words ? all.indexOf(lead + words, at) : -1;
    if (found < 0) continue;
    at = found + lead.length + words.length;
    const [start, last] = [letters[at - words.length].index, letters[at - 1]];
    const shown = plain.slice(start, last.index + last[0].length);
    if (/[[\]\n]|^http/.test(shown) || /^\s*[#@]/.test(link.textContent)) continue; // a post's tags are no sources
    const url = link.getAttribute("href").replace(/[\s()<>[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
    linked += `${plain.slice(done, start)}[${shown}](${url})`;
    done = start + shown.length;
  }
  // A sentence or two is a claim, whose words are searched for as they stand.
  if (!linked || (plain.length < 500 && !plain.trim().includes("\n"))) return;
  event.preventDefault();
  document.execCommand("insertText", false, linked + plain.slice(done)); // unlike a new value, this can be undone
});
