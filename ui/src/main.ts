import "@fontsource-variable/inter/wght.css";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";

import { mount } from "svelte";
import App from "./app/App.svelte";
import { onChanged } from "./lib/api.ts";
import { reloadAll } from "./lib/live.svelte.ts";

// Listening comes first, so that no change falls between the first load and the first event.
await onChanged(() => void reloadAll());
mount(App, { target: document.body });
