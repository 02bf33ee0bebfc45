// Counts a round's clock down by the laptop's time, since a phone's own may be wrong.
"use strict";

let laptopAhead; // The laptop's time, less the seconds since this page opened.

function drawClocks() {
  if (laptopAhead === undefined) return;
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.ceil(clock.dataset.ends - laptopAhead - performance.now() / 1000);
    const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("up", left <= 0);
  }
}

document.addEventListener("laptop-time", ({ detail: now }) => {
  // Each ping is in whole seconds and a little late, so an earlier estimate that is just ahead is better.
  const ahead = now - performance.now() / 1000;
  if (!(laptopAhead >= ahead && laptopAhead < ahead + 3)) laptopAhead = ahead;
  drawClocks();
});
document.addEventListener("morphed", drawClocks);
setInterval(drawClocks, 250);
