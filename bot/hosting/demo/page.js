// The demo adds this to SimCord's page. This part keeps the newest message in view.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let seen = "";
  let isFollowing = true;
  const newestMessage = () => [...list.querySelectorAll("article")].at(-1);
  const follow = () => {
    if (!isFollowing) return;
    // A tall card is read from its top. A private board has its controls at the bottom.
    const newest = newestMessage();
    const isTallCard =
      newest?.offsetHeight > timeline.clientHeight &&
      !newest.textContent.includes("Only you can see this");
    timeline.scrollTop += isTallCard
      ? Math.round(newest.getBoundingClientRect().top - timeline.getBoundingClientRect().top)
      : timeline.scrollHeight;
  };
  new ResizeObserver(() => {
    const newest = newestMessage();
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
  let secondsAhead = 0;
  const readClock = async () => {
    secondsAhead = await (await fetch("/timeline.js?seconds-ahead")).json();
  };
  // The clock is moved on only by a message, and the request fails once the demo has stopped.
  new MutationObserver(() => readClock().catch(() => {})).observe(
    document.getElementById("channel-message-list"),
    { childList: true },
  );
  const countDown = () => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      const seconds = Math.ceil((Date.parse(time.dateTime) - Date.now()) / 1000) - secondsAhead;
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

// The demo's own control. It types the message that moves the clock on.
{
  const button = document.createElement("button");
  button.type = "button";
  button.className = "toolbar-button";
  button.textContent = "Skip to tomorrow";
  Object.assign(button.style, { marginLeft: "auto", background: "#5865f2", color: "white" });
  button.addEventListener("click", () => {
    const composer = document.getElementById("channel-composer-input");
    composer.value = "!tomorrow";
    composer.dispatchEvent(new Event("input", { bubbles: true }));
    document.getElementById("send-message").click();
  });
  document.querySelector(".channel-header").append(button);
}
