// The address follows what is shown, as in #turn=40&player=1&unit=1.2, so that it can be shared.
function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1).toLowerCase());
  const number = text => /^\d+$/.test(text) ? Number(text) : undefined;
  const fog = number(wanted.get("player")), [player, unit] = (wanted.get("unit") ?? "").split(".").map(number);
  seek((number(wanted.get("turn")) ?? 1) - 1, {
    fog: hasFog && players.includes(fog) ? fog : null,
    selected: rows[player]?.has(unit) ? { player, unit } : null,
    aims: wanted.get("aims") !== "0",
  });
}

// Browsers stop a page that rewrites its address too often: Safari at 100 times in 30 seconds.
// So a burst is written at once, and after that only one change in each interval.
const addressBurst = 30, addressInterval = 500;
let addressDue = -Infinity, addressTimer;

function writeAddress() {
  const { fog, selected, aims } = state, now = performance.now();
  const hash = `#turn=${frameIndex() + 1}` + (fog === null ? "" : `&player=${fog}`) +
    (selected ? `&unit=${selected.player}.${selected.unit}` : "") + (aims ? "" : "&aims=0");
  clearTimeout(addressTimer);
  if (hash === (location.hash || "#turn=1")) return;
  if (now < addressDue) {
    addressTimer = setTimeout(writeAddress, addressDue - now);
    return;
  }
  addressDue = Math.max(addressDue, now - addressBurst * addressInterval) + addressInterval;
  try {
    history.replaceState(null, "", location.href.split("#")[0] + hash);
  } catch {
    // A page in a sandboxed frame, such as a notebook's, may not change its address.
  }
}

