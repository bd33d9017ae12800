/** Bundles Discord's Embedded App SDK for the Activity, with the notices of all that it holds. */

import { readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const SDK = "@discord/embedded-app-sdk";
const FOLDER = "bot/features/webboard/web/page/sdk";

/** @param {string} name */
async function notice(name) {
  const files = await readdir(`node_modules/${name}`);
  const licence = files.find((file) => /^licen[cs]e/i.test(file));
  return `${name}\n\n${await readFile(`node_modules/${name}/${licence}`, "utf8")}`;
}

await build({
  stdin: { contents: `export { DiscordSDK } from "${SDK}";`, resolveDir: "." },
  outfile: `${FOLDER}/discord.js`,
  bundle: true,
  minify: true,
  format: "esm",
  banner: {
    js: "/*! Discord's Embedded App SDK. Its licences are in NOTICES.txt, beside this. */",
  },
});

// The SDK carries its own copies of these libraries, without their licences.
const libraries = await readdir(`node_modules/${SDK}/output/lib`);
const notices = await Promise.all([SDK, ...libraries].map(notice));
await writeFile(`${FOLDER}/NOTICES.txt`, notices.join(`\n${"-".repeat(80)}\n\n`));
