// What the tests of Practice share.
import { getButton, getState, pressKeys, startGame } from "./browser.js";

export const OPENER = ["#####....#", "#####...##", "#####..###", "#####...##"];

export const getStack = async (page) => (await getState(page)).board.filter((row) => row !== "..........");
export const getAdvice = (page) => page.locator(".advice p").innerText();
export const clickButtons = async (page, ...names) => {
  for (const name of names) await getButton(page, name).click();
};

export async function importText(page, text) {
  if (!(await getButton(page, "Import").isVisible())) await clickButtons(page, "Open");
  await page.getByLabel("Fumen or link").fill(text);
  await pressKeys(page, "Enter");
}

export async function openPractice(fixture, position, options) {
  const page = await fixture.open(options);
  await startGame(page, { mode: "practice", position });
  await getButton(page, "Solve").waitFor();
  return page;
}
