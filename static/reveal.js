// Plays the reveal when a game ends on an open page. Every device gets that update at once, and so
// they keep in step.
"use strict";

const STEP_MS = 1500, VERDICT_MS = 3500;
let playing;

function endReveal() {
  clearTimeout(playing);
  $("revealing")?.remove();
}

// It plays on a copy, which live updates leave alone.
function playReveal(original) {
  const stage = Object.assign(original.cloneNode(true), { id: "revealing", onclick: endReveal });
  const cards = [...stage.querySelectorAll("[data-order]")].sort((a, b) => a.dataset.order - b.dataset.order);
  const totals = [...stage.querySelectorAll("[data-side]")];
  for (const total of totals) total.textContent = total.dataset.start;
  const turnOver = () => {
    const card = cards.shift();
    (card ?? stage).classList.add("turned");
    if (card) for (const total of totals) total.textContent = card.dataset[total.dataset.side];
    playing = card ? setTimeout(turnOver, STEP_MS) : setTimeout(endReveal, VERDICT_MS);
  };
  $("main").append(stage);
  stage.querySelector("button").focus();
  playing = setTimeout(turnOver, STEP_MS);
}

let revealed = Boolean($("reveal"));
document.addEventListener("morphed", () => {
  const original = $("reveal");
  if (!original) endReveal();
  else if (!revealed && !matchMedia("(prefers-reduced-motion: reduce)").matches) playReveal(original);
  revealed = Boolean(original);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && endReveal());
