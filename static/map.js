// Lets the referee drag and nudge markers while "Arrange" is open. Each move is sent as an ordinary tap.
"use strict";

(() => {
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const SLIP_PIXELS = 4, PAUSE_MS = 500;
  // Places are [left, top], in inches from the edges of the map as it is drawn.
  const numbers = (text) => text.split(" ").map(Number);
  const form = () => ($("arranging")?.open ? $("f-map-marker") : null);
  const option = (key) => [...(form()?.elements.marker.options ?? [])].find((each) => each.value === key);
  const markers = () => [...document.querySelectorAll("#field .marker")];
  const pixelsPerInch = () => document.querySelector("#field .ground").getBoundingClientRect().width / tableSize()[0];
  const tableSize = () => numbers($("arranging").dataset.size);

  let chosen, drag, pause;
  const unsaved = new Map(); // By key, places that the laptop has not confirmed yet.
  const saved = (key) => numbers(option(key).dataset.place);
  const placeOf = (key) => unsaved.get(key) ?? saved(key);

  // Live updates undo whatever a script has drawn, so this runs again after each.
  function draw() {
    const sending = drag || pause || unanswered.length;
    for (const key of unsaved.keys()) if (!option(key) || !sending) unsaved.delete(key);
    for (const marker of markers()) {
      const { key } = marker.dataset;
      marker.classList.toggle("chosen", key === form()?.elements.marker.value);
      if (!unsaved.has(key)) marker.removeAttribute("transform");
      else {
        const shift = unsaved.get(key).map((inches, axis) => (inches - saved(key)[axis]) * pixelsPerInch());
        marker.setAttribute("transform", `translate(${shift})`);
      }
    }
  }

  function showPlace() {
    const { left, top } = form().elements;
    [left.value, top.value] = placeOf(chosen);
  }

  function choose(key) {
    if (!form()) return;
    const { marker, name } = form().elements;
    chosen = marker.value = option(key) ? key : marker.options[0].value;
    name.value = option(chosen).text;
    showPlace();
    draw();
  }

  function moveTo(place) {
    const toHalfAnInch = (inches, axis) => Math.max(0, Math.min(Math.round(2 * inches) / 2, tableSize()[axis]));
    unsaved.set(chosen, place.map(toHalfAnInch));
    showPlace();
    draw();
  }

  function send(key, [left, top]) {
    const button = $("drop");
    if (!button) return;
    button.value = `map.move marker=${key} left=${left} top=${top}`;
    button.click();
  }

  // A run of nudges is one move.
  function nudge(arrow) {
    const key = chosen;
    if (pause?.key === key) clearTimeout(pause.timer);
    const place = placeOf(key).map((inches, axis) => inches + ARROWS[arrow][axis]);
    const mine = (pause = { key });
    moveTo(place);
    const end = unsaved.get(key);
    mine.timer = setTimeout(() => {
      send(key, end);
      if (pause === mine) pause = null;
    }, PAUSE_MS);
  }

  document.addEventListener("pointerdown", (event) => {
    const marker = form() && event.target.closest("#field .marker");
    if (!marker || event.button) return;
    event.preventDefault();
    choose(marker.dataset.key);
    $("nudge").focus({ preventScroll: true });
    drag = { from: placeOf(chosen), pointer: [event.clientX, event.clientY] };
  });

  document.addEventListener("pointermove", (event) => {
    if (!drag || !option(chosen)) return;
    const shift = [event.clientX - drag.pointer[0], event.clientY - drag.pointer[1]];
    drag.moved ||= Math.hypot(...shift) > SLIP_PIXELS;
    if (drag.moved) moveTo(drag.from.map((inches, axis) => inches + shift[axis] / pixelsPerInch()));
  });

  let dropped = -Infinity;
  for (const name of ["pointerup", "pointercancel"])
    document.addEventListener(name, (event) => {
      if (!drag) return;
      if (name === "pointerup" && drag.moved && unsaved.has(chosen)) send(chosen, unsaved.get(chosen));
      drag = null;
      dropped = event.timeStamp;
      draw();
    });

  document.addEventListener("click", (event) => {
    if (!form()) return;
    // A click outside a drawer shuts it, unless it is marked as dealt with.
    if (event.target.closest("#field .map") || (event.detail && event.timeStamp === dropped)) event.preventDefault();
    const arrow = event.target.closest("#nudge button");
    if (arrow) nudge(arrow.value);
  }, true);

  document.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || !event.target.closest("#nudge")) return;
    event.preventDefault();
    nudge(event.key);
  });

  document.addEventListener("change", ({ target }) => target === form()?.elements.marker && choose(target.value));
  document.addEventListener("toggle", ({ target }) => {
    if (target.id !== "arranging") return;
    if (form() && !form().querySelector(".refusal")) choose(chosen);
    else draw();
  }, true);

  // A saved form is emptied, and then the page is brought up to date. A new marker is the last.
  document.addEventListener("reset", ({ target }) => {
    if (target.id === "f-map-add") setTimeout(() => choose(markers().at(-1).dataset.key));
    if (target.id === "f-map-marker") setTimeout(() => choose(chosen));
  });

  let shown;
  new MutationObserver(() => {
    draw();
    // Its place in the form follows the map: when that is turned, or another device moves it.
    const place = option(chosen)?.dataset.place;
    if (place && place !== shown) showPlace();
    shown = place;
  }).observe($("live"), { attributes: true, attributeFilter: ["data-version", "aria-busy"], subtree: true });
})();
