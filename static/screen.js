// The game screen's own conveniences: keys, drawers, a unit's card and the peek.
"use strict";

const rowOf = (card) => document.querySelector(`.ranks [data-key="${card.dataset.unit}"] .unit`);

function shutPopups(except) {
  for (const drawer of document.querySelectorAll(".drawer[open]")) if (drawer !== except) drawer.open = false;
  const card = $("unit-card");
  if (!card?.firstElementChild || card === except) return;
  if (card.contains(document.activeElement)) rowOf(card.firstElementChild).focus({ preventScroll: true });
  card.replaceChildren();
}

async function openCard(link) {
  const options = { headers: { "HX-Request": "true" } };
  const html = await fetch(link.href, options).then((reply) => reply.ok && reply.text(), () => "");
  if (!html) return say("No answer from the laptop. Try again in a moment.", 5000);
  $("unit-card").replaceChildren(parse(html));
  placeCard();
}

function placeCard() {
  const card = $("unit-card")?.firstElementChild;
  if (!card || card.style.length) return;
  const link = rowOf(card);
  // Level with the unit's row, as far as there is room.
  const room = $("unit-card").getBoundingClientRect();
  const level = link.getBoundingClientRect().top - room.top - 16;
  card.style.setProperty("--top", `${Math.max(0, Math.min(level, room.height - card.offsetHeight))}px`);
  $("unit-name").focus({ preventScroll: true });
}

// A tap's answer can bring a card too, with a question that the tap left open.
document.addEventListener("morphed", placeCard);

document.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  document.querySelector(".ranks .refusal, #middle > .refusal, .undo .refusal")?.remove();
  const link = event.target.closest("a[href^='?unit='], #unit-card .shut");
  if (link) event.preventDefault();
  shutPopups(link ? null : event.target.closest(".drawer, #unit-card"));
  if (link?.search) openCard(link);
});

// The result is at the top, wherever a phone had been scrolled to.
let finished = Boolean($("result"));
document.addEventListener("morphed", () => {
  if ($("result") && !finished) scrollTo({ top: 0 });
  finished = Boolean($("result"));
});

// A roll is typed as its total. A 1 waits a moment, where it could begin 10, 11 or 12.
const SECOND_DIGIT_MS = 700;
let typed = "", waiting;

function typeDigit(digit) {
  const pads = [...document.querySelectorAll("#now form.pad")].filter((pad) => !pad.closest("details:not([open])"));
  const pad = pads.find((each) => each.contains(document.activeElement)) ?? pads[0];
  if (!pad) return;
  const buttons = [...pad.querySelectorAll("button")];
  if (digit === "r") return pad.querySelector("[value$='roll=app']")?.click();
  clearTimeout(waiting);
  typed += digit;
  const number = (button) => button.firstChild.data.trim();
  const exact = buttons.find((button) => number(button) === typed);
  const longer = buttons.some((button) => button !== exact && number(button).startsWith(typed));
  const tap = exact?.value;
  const press = () => {
    typed = "";
    if (exact?.isConnected && exact.value === tap) exact.click();
  };
  if (longer) waiting = setTimeout(press, SECOND_DIGIT_MS);
  else press();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape") return shutPopups();
  const busy = event.target.closest("input, select, textarea") || document.querySelector(".drawer[open], #unit-card *, #revealing");
  if (busy || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (/^[0-9r]$/.test(key)) typeDigit(key);
  else if (/^[a-z]$/.test(key)) document.querySelector(`#live [aria-keyshortcuts=${key}]`)?.click();
});

// A secret shows only while its button is held. The class is outside what live updates change.
const peek = (event, on) => {
  if (event.key && ![" ", "Enter"].includes(event.key)) return;
  if (!on || event.target.closest?.("[data-peek]")) document.body.classList.toggle("peeking", on);
};
for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, (e) => peek(e, true));
for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) document.addEventListener(name, (e) => peek(e, false));
for (const name of ["pointerout", "focusout"])
  document.addEventListener(name, (e) => e.target.closest?.("[data-peek]") && peek(e, false));
document.addEventListener("contextmenu", (e) => e.target.closest("[data-peek]") && e.preventDefault());
