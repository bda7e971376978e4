// Ticking a text's statements. The form's hidden fields `claims` and `places` hold the choice, so
// typed-text.js keeps it through a reload. A place is "start-end", in characters of the text.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const byId = (id) => document.getElementById(id);
  const [form, text, list, adding] = ["claims-to-confirm", "text", "ticked", "add-selection"].map(byId);
  const [statements, links] = ["statements", "links"].map((id) => JSON.parse(byId(id).textContent));
  const fields = form.elements;
  const lines = [...text.querySelectorAll("[data-start]")];
  const spanOf = (place) => place.split("-").map(Number);
  const oneLine = (words) => words.trim().replace(/\s+/g, " ");
  // The server counts characters, and a script's strings count an emoji as two.
  const lengthOf = (words) => [...words].length;

  const places = fields.places.value.split(",");
  let ticked = fields.claims.value.split("\n").map((wording, at) => ({ wording, place: places[at] ?? "" }));
  ticked = ticked.filter((claim) => claim.wording);
  // A wording that nobody has changed follows the speaker and the date, which may be new.
  const unchanged = ticked.filter(({ place }) => statements[place] && fields.unchanged.value.split(",").includes(place));
  for (const claim of unchanged) claim.wording = statements[claim.place].wording;

  function offsetOf(line, node, offset) {
    const before = new Range();
    before.selectNodeContents(line);
    const side = before.comparePoint(node, offset);
    if (side <= 0) before.setEnd(...(side ? [line, 0] : [node, offset]));
    return Number(line.dataset.start) + lengthOf(before.toString());
  }

  function pointAt(offset) {
    const line = lines.findLast((one) => Number(one.dataset.start) <= offset);
    let left = [...line.textContent].slice(0, offset - Number(line.dataset.start)).join("").length;
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && left > walker.currentNode.length) left -= walker.currentNode.length;
    return [walker.currentNode, left];
  }

  function rangeOf(place) {
    const range = new Range();
    const [start, end] = spanOf(place).map(pointAt);
    range.setStart(...start);
    range.setEnd(...end);
    return range;
  }

  const overlaps = (place, [start, end]) => spanOf(place)[0] < end && start < spanOf(place)[1];

  // A selection takes its speaker, its time and its warning from the statements that it touches.
  function factsOf(place) {
    const touched = Object.keys(statements).filter((one) => place && overlaps(one, spanOf(place)));
    return { ...statements[touched[0]], confidential: touched.some((one) => statements[one].confidential) };
  }

  function item(claim, at) {
    const row = byId("ticked-claim").content.firstElementChild.cloneNode(true);
    const part = (name) => row.querySelector(`[data-part=${name}]`);
    const box = row.querySelector("textarea");
    const facts = factsOf(claim.place);
    const original = claim.place && oneLine(rangeOf(claim.place).toString());
    const showNotes = () => {
      part("filled").hidden = !original || original === claim.wording;
      for (const doubt of ["personless", "nameless", "speaking"]) part(doubt).hidden = !(facts[doubt] && claim.wording === facts.wording);
    };
    for (const [name, words] of Object.entries({ number: at + 1, speaker: facts.speaker, time: facts.time, original })) {
      part(name).textContent = words ?? "";
    }
    part("confidential").hidden = !facts.confidential;
    box.ariaLabel += ` ${at + 1}`;
    box.value = claim.wording;
    showNotes();
    box.addEventListener("input", (event) => {
      event.stopPropagation(); // it has no name, and is kept as a line of `claims`
      claim.wording = oneLine(box.value);
      showNotes();
      store();
    });
    row.querySelector("button").addEventListener("click", () => {
      remove(claim);
      byId("add-own").focus({ preventScroll: true });
    });
    return row;
  }

  function draw() {
    const chosen = ticked.map((claim) => claim.place).filter(Boolean);
    list.replaceChildren(...ticked.map(item));
    for (const mark of text.querySelectorAll(".statement")) mark.ariaChecked = chosen.includes(mark.dataset.place);
    CSS.highlights?.set("ticked", new Highlight(...chosen.filter((place) => !statements[place]).map(rangeOf)));
    for (const count of document.querySelectorAll("[data-count]")) count.textContent = ticked.length;
    const linked = links.filter(([span]) => chosen.some((place) => overlaps(place, span)));
    const addresses = [...new Set(linked.map(([, url]) => url))];
    byId("to-fetch")?.replaceChildren(...addresses.map((url) => Object.assign(document.createElement("li"), { textContent: url })));
    byId("too-many").hidden = byId("too-long").hidden = true;
  }

  function store() {
    fields.claims.value = ticked.map((claim) => claim.wording).join("\n");
    fields.places.value = ticked.map((claim) => claim.place).join(",");
    fields.unchanged.value = ticked.filter(({ wording, place }) => wording === statements[place]?.wording).map(({ place }) => place).join(",");
    for (const field of [fields.claims, fields.places, fields.unchanged]) field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function add(claim) {
    if (ticked.length >= Number(form.dataset.most)) return void (byId("too-many").hidden = false);
    const startOf = ({ place }) => (place ? spanOf(place)[0] : Number.MAX_SAFE_INTEGER);
    ticked = [...ticked, claim].sort((one, other) => startOf(one) - startOf(other));
    draw();
    store();
    const row = list.children[ticked.indexOf(claim)];
    const pane = list.parentElement;
    pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
    return row;
  }

  function remove(claim) {
    ticked = ticked.filter((one) => one !== claim);
    draw();
    store();
  }

  function toggle(mark) {
    const { place } = mark.dataset;
    const claim = ticked.find((one) => one.place === place);
    if (claim) remove(claim);
    else add({ wording: statements[place].wording, place });
  }

  function selection() {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    const within = range?.toString().trim() ? lines.filter((line) => range.intersectsNode(line)) : [];
    if (!within.length || !text.contains(range.startContainer)) return null;
    const start = offsetOf(within[0], range.startContainer, range.startOffset);
    const end = offsetOf(within.at(-1), range.endContainer, range.endOffset);
    return start < end ? `${start}-${end}` : null;
  }

  text.addEventListener("click", (event) => {
    const mark = event.target.closest(".statement");
    if (mark && !selection()) toggle(mark);
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== " " || !event.target.matches(".statement")) return;
    event.preventDefault();
    toggle(event.target);
  });
  document.addEventListener("selectionchange", () => { adding.hidden = !selection(); });
  adding.addEventListener("pointerdown", (event) => event.preventDefault()); // or the selection would go
  adding.addEventListener("click", () => {
    const place = selection();
    const wording = statements[place]?.wording ?? oneLine(rangeOf(place).toString());
    if (lengthOf(wording) > Number(form.dataset.longest)) return void (byId("too-long").hidden = false);
    getSelection().removeAllRanges();
    if (!ticked.some((claim) => claim.place === place)) add({ wording, place });
  });
  byId("add-own").addEventListener("click", () => add({ wording: "", place: "" })?.querySelector("textarea").focus());
  byId("to-ticked").addEventListener("click", () => { byId("too-many").hidden = true; });
  new IntersectionObserver(([seen]) => { byId("to-ticked").hidden = !seen.isIntersecting; }, { rootMargin: "-85% 0px 0px" }).observe(text);
  draw();
  if (unchanged.length) store();
});
