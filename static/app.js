// Sends taps and shows their answers. Every form works without this.
"use strict";

// The banner. With `milliseconds`, it clears by itself.
let clearing;
function say(text, milliseconds) {
  clearTimeout(clearing);
  $("trouble").textContent = text;
  $("trouble").hidden = !text;
  if (milliseconds) clearing = setTimeout(say, milliseconds, "");
}

// Taps go one at a time, in the order made. One that gets no answer is sent again until it does,
// which is safe because the laptop counts the same request once.
const unanswered = [];
const RESENDING = "No answer from the laptop yet. This page keeps sending your tap, so do not make it again.";

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (button?.name !== "tap" || !form.closest("#live")) return;
  event.preventDefault();
  if (unanswered.some((tap) => tap.button === button && tap.body.get("tap") === button.value)) return;
  const unsaved = button.matches("#next, #prompt .main") && edited($("prompt")).find((box) => box.form !== form);
  if (unsaved) {
    unsaved.closest("details")?.setAttribute("open", "");
    unsaved.focus();
    return say("Save what you typed here first, or put it back as it was.");
  }
  if (form.id === "f-close") hideSecrets();
  else if (unanswered[0]?.resent) return say(`${RESENDING} Other taps are not taken until then.`);
  if (overtaken.has(form)) form.elements.seen.value = overtaken.get(form);
  overtaken.delete(form);
  // The stream may change the page before the answer comes, so note now what was tapped.
  const tap = {
    button,
    form,
    body: new URLSearchParams([...new FormData(form), ["tap", button.value]]),
    folds: [...document.querySelectorAll("details.once[open]")].filter((fold) => fold.contains(form)),
    card: form.closest("#unit-card"),
    step: $("live").dataset.step,
  };
  button.setAttribute("aria-busy", "true");
  if (unanswered.push(tap) === 1) send(tap);
});

async function send(tap) {
  let answer;
  while (!(answer = await post(tap))) {
    if (!tap.resent) say(RESENDING);
    tap.resent = true;
    await new Promise((wake) => setTimeout(wake, 1000));
  }
  unanswered.shift();
  if (unanswered.length) send(unanswered[0]);
  tap.button.removeAttribute("aria-busy");
  const saved = answer.status === 200;
  if (!saved && answer.status !== 422) return say(failure(answer.type, answer.text));
  const outcome = saved ? "Your tap is saved, once." : "Your tap changed nothing, and the page says why.";
  say(tap.resent ? `The laptop has answered. ${outcome}` : "", 5000);
  answered(tap, parse(answer.text), saved);
}

// The laptop's answer, or nothing if it is still unknown whether the tap was saved.
async function post({ form, body, resent }) {
  const headers = { ...JSON.parse($("main").getAttribute("hx-headers")), "HX-Request": "true" };
  if (resent) headers["Tap-Resent"] = "true";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 5000);
  try {
    const options = { method: "POST", headers, body, signal: patience.signal };
    const answer = await fetchFragment(form.getAttribute("action"), options);
    return [502, 503, 504].includes(answer.status) ? null : answer;
  } catch {
    return null;
  }
}

const failure = (type, text) => (type?.startsWith("text/plain") ? text : "That did not work, and nothing was saved.");

// The referee's page waits here, with all that was typed into it, while a private screen is open.
let parked;

function answered({ form, folds, card, step }, fresh, saved) {
  const live = $("live");
  if (saved) {
    overtaken.delete(form);
    form.reset();
    for (const fold of folds) fold.open = false;
    card?.replaceChildren();
    $("refusal")?.remove();
  }
  const [was, is] = [live, fresh].map((part) => "private" in part.dataset);
  if (is && !was) (parked = live.cloneNode()).append(...live.childNodes);
  if (was && !is && parked) {
    live.replaceChildren(...parked.childNodes);
    live.dataset.version = version(parked);
    catchUp(live, fresh, false);
  } else if (is || was || version(fresh) >= version(live)) morph(live, fresh, false);
  else if (!saved) say(fresh.querySelector(".refusal")?.textContent ?? "That changed nothing. Tap again.");
  if (held && !is) {
    show(held);
    held = null;
  }
  watchSecrets();
  if (!saved || step === live.dataset.step) return;
  scrollTo({ top: 0 });
  $("now").scrollTop = 0;
  if (document.activeElement === document.body) $("now").focus({ preventScroll: true });
}

// The answer comes so fast that a double tap's second half lands on whatever is there next.
// The same label again may be meant, as with two sevens, so it is held back for less long, and a
// mouse is trusted unless the system calls it a double click.
const SAME_LABEL_MS = 500, OTHER_LABEL_MS = 600, FINGER_PIXELS = 24;
let pressed, touched = false;
// A click cannot be asked, because many iPhones say that every click is a mouse's.
document.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"), true);
document.addEventListener("click", (event) => {
  const control = event.target.closest("#live :is(button, a, summary, label)");
  // A key's click has no `detail`.
  if (!control || !event.detail) return;
  const now = { at: event.timeStamp, x: event.clientX, y: event.clientY, label: control.textContent };
  if (pressed && isSecondHalf(now, event.detail > 1 || touched)) {
    event.preventDefault();
    if (!unanswered.length) say("A double tap counts once.", 2000);
  } else pressed = control.name === "tap" ? { ...now, box: control.getBoundingClientRect() } : null;
}, true);

function isSecondHalf({ at, x, y, label }, double) {
  const { left, right, top, bottom } = pressed.box;
  const moved = Math.hypot(x - pressed.x, y - pressed.y);
  // Beyond the edge of the first button, the tap was aimed at its neighbour.
  if (moved > FINGER_PIXELS || x < left || x > right || y < top || y > bottom) return false;
  return label === pressed.label ? double && at - pressed.at < SAME_LABEL_MS : at - pressed.at < OTHER_LABEL_MS;
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest("#live :is(button, input)")) event.preventDefault();
});

// Sending such a form again would make the browser drop the first answer, and the pass in it.
document.addEventListener("submit", (event) => {
  const { dataset } = event.target;
  if (!("once" in dataset)) return;
  if (Date.now() - dataset.once < 5000) event.preventDefault();
  else dataset.once = Date.now();
});

// Other pages' requests go through htmx.
const noAnswer = () => say("No answer from the laptop, so that may not be saved. Check, and try again.");
for (const name of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(name, noAnswer);
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { status, responseText } = detail.xhr;
  if (status === 422) Object.assign(detail, { shouldSwap: true, isError: false });
  if (detail.isError) return say(failure(detail.xhr.getResponseHeader("Content-Type"), responseText));
  say("");
  if (!detail.shouldSwap || !detail.requestConfig.elt.closest("[hx-swap]")?.matches("[hx-swap=morph]")) return;
  detail.shouldSwap = false;
  morph(detail.target, parse(responseText), false);
  htmx.process(detail.target);
});

// The private screen empties without waiting for the laptop, and before the browser keeps a copy.
function hideSecrets() {
  document.querySelectorAll("#private .card").forEach((card) => card.remove());
}
addEventListener("pagehide", hideSecrets);

// Secrets that are left in view put themselves away.
let unattended;
function watchSecrets() {
  clearTimeout(unattended);
  unattended = setTimeout(() => {
    document.querySelector("#f-close button")?.click();
    document.querySelector(".own")?.removeAttribute("open");
  }, 60000);
}
for (const name of ["pageshow", "pointerdown", "click", "keydown", "input", "wheel"])
  addEventListener(name, watchSecrets);

// Back will not show a page that answered a POST. This makes the browser ask for its address afresh.
history.replaceState(history.state, "");

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  if (target.id === "trouble") say("");
});
