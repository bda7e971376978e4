// Keeps what is typed until the server has taken it, through reloads, redraws and ended sessions.
// It covers every POST form with a textarea or with data-keep, and marks one that holds such text
// with data-unsaved. The text may be confidential, so it stays in this tab's sessionStorage, is
// given back only to the user who typed it, and goes when they sign out in any tab.
"use strict";

(() => {
  const FIELDS = "textarea, select, input:not([type=hidden], [type=password], [type=file])";
  const page = location.pathname + location.search;
  const { user, posted } = document.body.dataset;
  const [arrival] = performance.getEntriesByType("navigation");

  // A sitting lasts from one user's first page in this browser until they sign out.
  const sitting = () => JSON.parse(localStorage.getItem("sitting"));
  if (user && arrival.type !== "back_forward" && sitting()?.user !== user) {
    localStorage.setItem("sitting", JSON.stringify({ user, since: Date.now() }));
  }
  // Other tabs reload when the sitting ends, so it ends only once the server has signed the user out.
  if (!user && sessionStorage.getItem("signing-out")) localStorage.removeItem("sitting");
  sessionStorage.removeItem("signing-out");
  const since = sitting()?.since;
  let kept = load();

  function load() {
    const stored = JSON.parse(sessionStorage.getItem("typed"));
    return stored && stored.since === since ? stored.forms : {};
  }

  function store() {
    try {
      if (since === sitting()?.since) sessionStorage.setItem("typed", JSON.stringify({ since, forms: kept }));
    } catch {
      sessionStorage.removeItem("typed"); // too long to keep, and an older text must not come back
    }
  }

  function leaveIfSignedOut() {
    if (!user || (since && sitting()?.since === since && sitting().user === user)) return;
    sessionStorage.removeItem("typed");
    location.replace(page);
  }

  const isKept = (form) => form?.matches("[method=post], [hx-post]") && form.matches("[data-keep], :has(textarea)");
  const keptForms = () => [...document.forms].filter(isKept);
  const named = (form, name) => [...form.querySelectorAll(FIELDS)].filter((field) => field.name === name);
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

  // A form that is fetched into a <details> goes by that, because its address changes with its claim.
  function keyOf(form) {
    const island = form.closest("details[hx-preserve]");
    if (island) return `${location.pathname}#${island.id}`;
    return form.getAttribute("hx-post") ?? form.getAttribute("action") ?? location.pathname;
  }

  function shown(fields) {
    return isTick(fields[0]) ? fields.filter((f) => f.checked).map((f) => f.value) : fields[0].value;
  }

  function drawn(fields) {
    const [field] = fields;
    if (isTick(field)) return fields.filter((f) => f.defaultChecked).map((f) => f.value);
    return field.options ? (field.querySelector("[selected]") ?? field.options[0]).value : field.defaultValue;
  }

  function put(fields, value) {
    for (const field of fields) {
      if (isTick(field)) field.checked = value.includes(field.value);
      else if (!field.options || [...field.options].some((o) => o.value === value)) field.value = value;
    }
  }

  // The hidden input by which the server tells that someone else has changed the field meanwhile.
  const guardOf = (form, name) => form.querySelector(`input[name="initial-${name}"], input[name=seen]`);

  function foldsAround(element) {
    const fold = element.parentElement.closest("details[id]");
    return fold ? [fold.id, ...foldsAround(fold)] : [];
  }

  // What the server last took from a form that it did not draw again.
  const taken = new WeakMap();

  function keep(field) {
    const { form, name } = field;
    const fields = named(form, name);
    const entry = (kept[keyOf(form)] ??= { fields: {} });
    const from = entry.fields[name]?.from ?? taken.get(fields[0]) ?? drawn(fields);
    const value = shown(fields);
    const text = field.matches("textarea, [type=text]");
    Object.assign(entry, { page, sent: false });
    entry.fields[name] = { value, from, text, folds: foldsAround(field), guard: guardOf(form, name)?.value };
    if (same(value, from) && !sending.has(form)) forget(keyOf(form), name);
  }

  function forget(key, name) {
    delete kept[key].fields[name];
    if (!Object.keys(kept[key].fields).length) delete kept[key];
  }

  const met = new WeakSet();

  // `isFresh` says that the forms show what the server holds, and not a text that it has refused.
  function restore(form, isFresh) {
    const key = keyOf(form);
    for (const [name, typed] of Object.entries(kept[key]?.fields ?? {})) {
      const fields = named(form, name);
      if (!fields.length) continue;
      const guard = guardOf(form, name);
      if (met.has(fields[0])) {
        typed.guard = guard?.value;
      } else if (same(drawn(fields), typed.value)) {
        if (isFresh) forget(key, name);
      } else if (same(drawn(fields), typed.from) || kept[key].page === page) {
        if (guard && !same(drawn(fields), typed.from)) guard.value = typed.guard;
        put(fields, typed.value);
        unfold(typed);
      } else {
        forget(key, name); // a link has filled the form with another text
      }
    }
    for (const field of form.querySelectorAll(FIELDS)) met.add(field);
  }

  function unfold(typed) {
    for (const id of typed.folds) document.getElementById(id)?.setAttribute("open", "");
  }

  // Text whose form has gone, as when the check was signed off meanwhile, is shown to be copied.
  // data-closed="ID" takes in that of the other screens at that id, which now lead to this one.
  const strays = document.getElementById("stray-text");
  function strayKeys() {
    const present = new Set(keptForms().map(keyOf));
    const closed = document.querySelector("[data-closed]")?.dataset.closed;
    const isOurs = (key) => kept[key].page === page || (closed && key.includes(closed));
    return Object.keys(kept).filter((key) => isOurs(key) && !present.has(key));
  }

  function show() {
    for (const form of keptForms()) form.toggleAttribute("data-unsaved", keyOf(form) in kept);
    const texts = [];
    for (const key of strayKeys()) {
      const all = Object.values(kept[key].fields);
      const island = document.getElementById(key.split("#")[1] ?? "");
      if (island) {
        all.forEach(unfold);
        island.dispatchEvent(new Event("toggle")); // it may have opened before htmx was listening
      } else {
        texts.push(...all.filter((typed) => typed.text).map((typed) => typed.value));
      }
    }
    const text = texts.filter(Boolean).join("\n\n");
    if (strays.querySelector(".prose").textContent !== text) strays.querySelector(".prose").textContent = text;
    strays.hidden = !text;
    store();
  }

  // A form that was sent as a page counts as taken if the next page came by a redirect, with no error.
  function arrive(isRedirected) {
    for (const [key, entry] of Object.entries(kept)) {
      if (entry.sent && user && isRedirected) delete kept[key];
      entry.sent = false;
    }
    store();
  }

  const sending = new Set();
  let caret = null;

  arrive(arrival.redirectCount > 0 && !document.querySelector("main > [role=alert]:not([hidden])"));
  if (!user) return;

  document.addEventListener("input", (event) => {
    if (!isKept(event.target.form) || !event.target.matches(FIELDS)) return;
    keep(event.target);
    show();
  });

  // A form with data-before is to be saved before any form inside the element that this names.
  function remind(event) {
    const waiting = [...document.querySelectorAll("form[data-unsaved][data-before]")];
    const first = waiting.find((form) => event.target.closest(form.dataset.before));
    if (!first) return;
    event.preventDefault();
    event.stopPropagation();
    first.querySelector("[data-reminder]").hidden = false;
    first.querySelector("button").focus();
  }

  document.addEventListener("submit", remind, { capture: true });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented) return;
    if (form.matches("[data-sign-out]")) {
      kept = {};
      sessionStorage.removeItem("typed");
      sessionStorage.setItem("signing-out", "yes");
    } else if (isKept(form) && kept[keyOf(form)]) {
      kept[keyOf(form)].sent = true;
      store();
    }
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr } }) => {
    if (!(form instanceof HTMLFormElement && isKept(form))) return;
    const key = keyOf(form);
    const sent = Object.entries(kept[key]?.fields ?? {}).map(([name, typed]) => [name, typed.value]);
    sending.add(form);
    // Before htmx handles the answer, which may replace the form.
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState !== XMLHttpRequest.DONE) return;
      sending.delete(form);
      for (const [name, value] of xhr.status === 200 ? sent : []) {
        const typed = kept[key]?.fields[name];
        taken.set(named(form, name)[0] ?? form, value);
        if (typed) typed.from = value;
        if (typed && same(typed.value, value)) forget(key, name);
      }
      show();
    });
  });

  document.addEventListener("htmx:beforeSwap", () => {
    const { id, selectionStart, selectionEnd, scrollTop } = document.activeElement;
    caret = { id, selectionStart, selectionEnd, scrollTop };
  });

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    const field = document.activeElement;
    const isRedrawn = field.matches("textarea, [type=text]") && field.id === caret?.id && !met.has(field);
    for (const form of keptForms()) restore(form, detail.requestConfig?.verb === "get");
    if (isRedrawn) {
      field.setSelectionRange(caret.selectionStart, caret.selectionEnd);
      field.scrollTop = caret.scrollTop;
      // The browser does not count text that was put back as a change, so leaving would not save it.
      const { value, defaultValue } = field;
      const announce = () => field.value === value && field.dispatchEvent(new Event("change", { bubbles: true }));
      if (value !== defaultValue) field.addEventListener("blur", announce, { once: true });
    }
    show();
  });

  document.addEventListener("htmx:afterSettle", show);

  strays.querySelector("button").addEventListener("click", () => {
    for (const key of strayKeys()) delete kept[key];
    show();
  });

  window.addEventListener("storage", leaveIfSignedOut);
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) {
      // The pages that were open since may have kept or given up other texts.
      kept = load();
      arrive(false);
    }
    leaveIfSignedOut();
  });

  if (sitting()?.user !== user) return;
  // After htmx has started, which fetches the forms that are folded away.
  document.addEventListener("DOMContentLoaded", () => {
    for (const form of keptForms()) restore(form, !posted);
    show();
  });
})();
