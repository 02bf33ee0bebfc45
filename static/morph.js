// Brings part of a page up to date without disturbing whoever is using it.
"use strict";

const $ = (id) => document.getElementById(id);
const version = (element) => Number(element.dataset.version || 0);
const parse = (html) =>
  Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;

// Morphing changes attributes and never properties, so what was typed, ticked or opened stays.
const keyOf = (node) => node.id || node.dataset?.key || (node.nodeName === "OPTION" && "=" + node.value) || "";

function patch(old, fresh, known, keep) {
  if (fresh.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes])
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "aria-busy") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  let at = old.firstChild;
  const dropUntil = (end) => {
    while (at !== end) {
      const stale = at;
      at = at.nextSibling;
      if (!(keep && stale.id === "refusal")) stale.remove();
    }
  };
  for (const child of fresh.childNodes) {
    const key = keyOf(child);
    let match = child.id ? known.get(child.id) : at;
    if (key && !child.id) while (match && keyOf(match) !== key) match = match.nextSibling;
    if (!match || match.nodeName !== child.nodeName || keyOf(match) !== key) match = child.cloneNode();
    if (at && match.parentNode === old) dropUntil(match);
    else old.insertBefore(match, at);
    if (match.nodeType === Node.ELEMENT_NODE) patch(match, child, known, keep);
    else if (match.data !== child.data) match.data = child.data;
    // Only now, because patching may have moved the next element into this one.
    at = match.nextSibling;
  }
  dropUntil(null);
}

function morph(old, fresh, keepRefusal) {
  const focused = document.activeElement;
  const known = new Map([...old.querySelectorAll("[id]")].map((element) => [element.id, element]));
  // A part that is new as a whole inherits nothing that was typed into its forerunner.
  for (const part of fresh.querySelectorAll("[data-fresh]"))
    if (!known.has(part.id)) part.querySelectorAll("[id]").forEach(({ id }) => known.delete(id));
  patch(old, fresh, known, keepRefusal && old.dataset.step === fresh.dataset.step);
  if (focused?.isConnected && focused !== document.activeElement && !focused.closest("details:not([open]) > :not(summary)"))
    focused.focus({ preventScroll: true });
  if (!keepRefusal) old.querySelector(".refusal")?.scrollIntoView({ block: "nearest" });
  old.dispatchEvent(new Event("morphed", { bubbles: true }));
}

const edited = (part) =>
  [...part.querySelectorAll("textarea, input:not([type])")].filter((box) => box.value !== box.defaultValue);
