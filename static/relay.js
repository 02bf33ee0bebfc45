// A worker that holds one stream for all of a browser's live pages. A browser opens only six
// connections to the laptop, so a stream for each page would leave none for taps.
// config/serving/streaming.py is the other end.
"use strict";

// The laptop pings every 2 seconds.
const SILENCE_MS = 7000;
const addresses = new Map(); // Each page's port, and the addresses that the page follows.
let source, watchdog, retry, lost;

function tell(message, address) {
  for (const [port, followed] of addresses)
    if (!address || followed.includes(address)) port.postMessage({ ...message, address });
}

function reconnect(wait) {
  source?.close();
  clearTimeout(watchdog);
  clearTimeout(retry);
  if (addresses.size) retry = setTimeout(connect, wait);
}

function lose(type, wait) {
  lost = true;
  tell({ type });
  reconnect(wait);
}

function expect(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lose, milliseconds, "lost", 0);
}

function connect() {
  const pages = [...new Set([...addresses.values()].flat())].map((address) => ["page", address]);
  source = new EventSource(`/shared/live/?${new URLSearchParams(pages)}`);
  // An attempt made while the Wi-Fi was away may hang, so it is soon made again.
  expect(lost ? 1500 + 300 * pages.length : SILENCE_MS);
  source.onopen = () => {
    expect(SILENCE_MS);
    tell({ type: "open" });
  };
  // A laptop that answers with a refusal is not helped by a roomful of eager phones.
  source.onerror = () =>
    source.readyState === EventSource.CLOSED ? lose("refused", 800 + 700 * Math.random()) : lose("lost", 500);
  source.addEventListener("ping", ({ type, data }) => {
    lost = false;
    expect(SILENCE_MS);
    tell({ type, data });
  });
  for (const type of ["update", "restored", "refused"])
    source.addEventListener(type, ({ data, lastEventId }) => tell({ type, data }, lastEventId));
  // The other pages go on without a refused one, which is asked for again in a while.
  source.addEventListener("refused", () => {
    clearTimeout(retry);
    retry = setTimeout(reconnect, SILENCE_MS, 0);
  });
}

// A page sends the addresses that it follows, or null when it stops.
function serve(port) {
  port.onmessage = ({ data: followed }) => {
    if (followed) addresses.set(port, followed);
    else addresses.delete(port);
    reconnect(0);
  };
}

self.onconnect = (event) => serve(event.ports[0]);
// In a browser with no shared workers, this runs as one page's own worker.
serve(self);
