// The demo adds this to SimCord's page. This part keeps the newest message in view.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let seen = "";
  let isFollowing = true;
  const follow = () => {
    if (isFollowing) timeline.scrollTop = timeline.scrollHeight;
  };
  new ResizeObserver(() => {
    const newest = [...list.querySelectorAll("article")].at(-1);
    const now = `${newest?.dataset.messageId} ${newest?.offsetHeight}`;
    if (now !== seen) isFollowing = true;
    seen = now;
    follow();
  }).observe(list);
  // SimCord scrolls back to where it was once a message has loaded, so only the reader may.
  timeline.addEventListener("scroll", follow);
  for (const type of ["wheel", "pointerdown", "keydown", "focusin"]) {
    timeline.addEventListener(type, () => (isFollowing = false), { passive: true });
  }
}

// Discord sends a one-line form on Enter, which SimCord does not.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#modal-root input")) return;
  const buttons = [...document.querySelectorAll("#modal-root button")];
  buttons.find((button) => button.textContent.trim() === "Submit")?.click();
});

// Discord counts down a timestamp such as "in 30 seconds". SimCord words it only once.
{
  const wording = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const countDown = () => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      const seconds = Math.ceil((Date.parse(time.dateTime) - Date.now()) / 1000);
      const isRelative = /^in | ago$|^now$/.test(time.textContent);
      if (!isRelative || Math.abs(seconds) >= 3600) continue;
      const text =
        Math.abs(seconds) < 60
          ? wording.format(seconds, "second")
          : wording.format(Math.round(seconds / 60), "minute");
      if (time.textContent !== text) time.textContent = text;
    }
  };
  setInterval(countDown, 200);
}
