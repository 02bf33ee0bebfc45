// A player's notices stay until they are dismissed, and then stay away.
"use strict";

function hideDismissed() {
  for (const notice of document.querySelectorAll("#notices p"))
    notice.hidden = Boolean(sessionStorage.getItem(notice.dataset.key));
}

document.addEventListener("morphed", hideDismissed);
document.addEventListener("click", ({ target }) => {
  if (!target.matches("#notices button")) return;
  sessionStorage.setItem(target.parentElement.dataset.key, "dismissed");
  hideDismissed();
});
