/** Plays COLD → WARM at a link, and prints the verdict and the page's errors as JSON. */

import process from "node:process";
import puppeteer from "puppeteer-core";

const { executablePath, extraPrefsFirefox, link } = JSON.parse(process.argv[2]);
const TIME_FOR_A_STRAY_TAP = 750;

const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.setViewport({ width: 360, height: 640 });
  await page.goto(link);

  const first = await page.waitForSelector(".button.is-primary");
  if (await first.evaluate((button) => button.textContent.startsWith("Continue as"))) {
    await first.click();
    await new Promise((resolve) => setTimeout(resolve, TIME_FOR_A_STRAY_TAP));
  }
  await page.locator("button::-p-text(Start climbing)").click();

  await page.locator(".is-current .tile:nth-child(3)").click();
  await page.locator(".key::-p-text(R)").click();
  for (const word of ["card", "ward", "warm"]) {
    await page.keyboard.type(word);
    await page.keyboard.press("Enter");
  }

  await page.waitForSelector(".map .is-own");
  const verdict = await page.$eval(".verdict", (node) => node.innerText);
  console.log(JSON.stringify({ verdict, errors }));
} finally {
  await browser.close();
}
