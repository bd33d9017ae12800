// The demo adds this to SimCord's page. This part keeps the newest message in view.
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let seen = "";
  new ResizeObserver(() => {
    const newest = [...list.querySelectorAll("article")].at(-1);
    const now = `${newest?.dataset.messageId} ${newest?.offsetHeight}`;
    if (now !== seen) timeline.scrollTop = timeline.scrollHeight;
    seen = now;
  }).observe(list);
}

// Discord sends a one-line form on Enter, which SimCord does not.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#modal-root input")) return;
  const buttons = [...document.querySelectorAll("#modal-root button")];
  buttons.find((button) => button.textContent.trim() === "Submit")?.click();
});
