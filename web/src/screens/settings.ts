import type { AudioLoader } from "../audio/audio-loader";
import { isSkinLoaded, loadSkins, SpriteAtlas } from "../board/sprite-atlas";
import commonCatalog from "../i18n/en/common";
import settingsCatalog from "../i18n/en/settings";
import type { I18n } from "../i18n/i18n";
import { loadKeyboardLayout } from "../input/key-labels";

import { SETTING_CHOICES, type SettingsStore } from "../storage/settings";
import { type Child, div, h, runAction, toggleButton } from "../ui/dom";

import type { Notifications } from "../ui/notifications";
import { type CommonActions, createFullScreenButton } from "./common-buttons";
import { createDataTab, type DataServices } from "./data-tab";
import { createGamepadTab, type GamepadSettingsServices } from "./gamepad-settings";
import { createHandlingTab } from "./handling-settings";
import { createKeyBindingList } from "./key-bindings";
import { createPage } from "./page";
import type { Screen } from "./screen";
import type { ScreenManager } from "./screen-manager";
import { createChoice, createPercentSlider, createSwitch } from "./setting-controls";
import { createTouchSettings } from "./touch-settings";

const SKIN_PREVIEW_CELL_SIZE = 28;

export interface SettingsServices extends DataServices, GamepadSettingsServices {
  i18n: I18n;
  settings: SettingsStore;
  screens: ScreenManager;
  notifications: Notifications;
  audio: AudioLoader;
  root: HTMLElement;
}

type Messages = ReturnType<typeof settingsCatalog>;
type TabName = keyof Messages["tabs"];

interface Tab {
  children: Child[];
  onClose?(): void;
}

function createVolumeSlider({ audio, i18n, settings }: SettingsServices, bus: "music" | "effects"): HTMLElement {
  const messages = i18n.getMessages(settingsCatalog);
  const onChange = () => audio.engine?.previewVolume(bus);
  return createPercentSlider(settings, bus, { label: messages.sliders[bus], formatValue: messages.volume, onChange });
}

/** One tile of each piece, in the current skin. */
function createSkinPreview({ settings }: SettingsServices): HTMLElement {
  const element = h("div", { class: "skin-preview", "aria-hidden": true });
  runAction(element, async () => {
    if (!isSkinLoaded(settings.values.skin)) await loadSkins();
    const atlas = SpriteAtlas.fromCssSize(SKIN_PREVIEW_CELL_SIZE, settings.values);
    element.append(...[1, 2, 3, 4, 5, 6, 7].map((tile) => atlas.createCanvas(tile)));
  });
  return element;
}

function createGameTab(services: SettingsServices, actions: CommonActions, rerender: () => void): Tab {
  const sliders = (["music", "effects"] as const).map((bus) => createVolumeSlider(services, bus));
  const switches = (["ghost", "grid", "shake", "flashes", "contrast", "assist"] as const).map((name) =>
    createSwitch(services, name),
  );
  const skinControls = [createChoice(services, "skin", SETTING_CHOICES.skin, rerender), createSkinPreview(services)];
  return { children: [...sliders, ...skinControls, ...switches, createFullScreenButton(services.i18n, actions)] };
}

function createKeysTab(services: SettingsServices, rerender: () => void): Tab {
  return { children: [createSwitch(services, "instantRestart"), ...createKeyBindingList(services, rerender)] };
}

function createTouchTab(services: SettingsServices, rerender: () => void): Tab {
  const switches = (["leftHanded", "halfTurnButton", "haptics"] as const).map((name) => createSwitch(services, name));
  return createTouchSettings(services, rerender, switches);
}

export function showSettingsScreen(
  services: SettingsServices,
  actions: CommonActions,
  onBack: () => void,
  firstTab: TabName = "game",
): void {
  const { i18n, screens } = services;
  const createTab: Record<TabName, () => Tab> = {
    game: () => createGameTab(services, actions, () => showTab("game")),
    handling: () => createHandlingTab(services, () => showTab("handling")),
    keys: () => createKeysTab(services, () => showTab("keys")),
    gamepad: () => createGamepadTab(services, () => showTab("gamepad")),
    touch: () => createTouchTab(services, () => showTab("touch")),
    data: () => ({ children: createDataTab(services) }),
  };

  function showTab(selected: TabName): void {
    const { children, onClose } = createTab[selected]();
    const tabButtons = Object.entries(i18n.getMessages(settingsCatalog).tabs).map(([name, label]) =>
      toggleButton(label, `tab:${name}`, name === selected, () => {
        // The next tab would otherwise open at this one's scroll position.
        page.element.querySelector(".scroll")?.scrollTo(0, 0);
        showTab(name as TabName);
      }),
    );
    const options = { name: "settings", title: i18n.getMessages(commonCatalog).settings, onBack };
    const page: Screen = createPage(i18n, options, div("tabs", ...tabButtons), ...children);
    screens.show({ ...page, onClose });
  }

  loadKeyboardLayout();
  // Every board can then be redrawn as soon as a skin is chosen.
  loadSkins().catch(() => {});
  showTab(firstTab);
}
